"""The forms of a ships file that a C program need not accept."""

from escuadra_io.legacy import Words

_REFUSED = {
    "strict_encoding": ("texto en UTF-16 o UTF-32", "text in UTF-16 or UTF-32"),
    "strict_bom": ("una marca BOM (invisible) al principio", "an (invisible) byte order mark"),
    "strict_cr": ("líneas que terminan solo en CR", "lines that end in CR alone"),
    "strict_blank": ("una fila vacía", "an empty row"),
    "strict_header": ("una cabecera o un título: {text}", "a header or a title: {text}"),
    "strict_separator": (
        "comas, tabuladores o espacios en vez de ';': {text}",
        "commas, tabs or spaces in place of ';': {text}",
    ),
    "strict_case": ("una dirección en minúscula: {text}", "a direction in lower case: {text}"),
    "strict_quotes": ("comillas: {text}", "quotes: {text}"),
    "strict_spaces": ("espacios junto a un campo: {text}", "spaces around a field: {text}"),
    "strict_columns": ("más de cuatro campos: {text}", "more than four fields: {text}"),
    "strict_number": (
        "decimales, signos o ceros a la izquierda: {text}",
        "decimals, signs or leading zeros: {text}",
    ),
    "strict_order": ("los campos en otro orden: {text}", "the fields in another order: {text}"),
    "strict_other": (
        "nada salvo fila;columna;direccion;largo: {text}",
        "anything but fila;columna;direccion;largo: {text}",
    ),
}

WORDS: Words = {
    **{
        kind: {
            "es": f"un programa en C no tiene por qué aceptar {spanish}",
            "en": f"a C program need not accept {english}",
        }
        for kind, (spanish, english) in _REFUSED.items()
    },
    "strict_crlf": {
        "es": "consejo: las líneas terminan en CRLF; no está prohibido, pero LF es más seguro",
        "en": "advice: the lines end in CRLF; the text does not forbid it, but LF is safer",
    },
    "strict_no_newline": {
        "es": "consejo: falta el salto de línea final; no se exige, pero es más seguro",
        "en": "advice: there is no final newline; the text does not require one, but it is safer",
    },
    "not_strict": {
        "es": "no tiene el formato del enunciado; escribe solo esto, uno por línea: {lines}",
        "en": "is not in the assignment's format; write only these, one to a line: {lines}",
    },
}
