"""The words for what can go wrong with a fleet file, a record, an attacker or a strategy."""

from escuadra_io.legacy import Words

WORDS: Words = {
    "unknown_name": {
        "es": "no se conoce el nombre {text} ({what}); el más parecido es {nearest}",
        "en": "there is no {what} called {text}; the nearest is {nearest}",
    },
    "negative": {
        "es": "{stat} vale {value}; un atributo no puede ser negativo",
        "en": "{stat} is {value}; a stat cannot be negative",
    },
    "negative_count": {
        "es": "la cantidad vale {value}; no puede ser negativa",
        "en": "the count is {value}; it cannot be negative",
    },
    "no_count": {
        "es": "la cantidad falta o es NaN; escríbela en cada fila",
        "en": "the count is missing or NaN; write one in every row",
    },
    "no_fleet": {
        "es": "falta el nombre de la flota; escríbelo en cada fila",
        "en": "the fleet's name is missing; write one in every row",
    },
    "several_fleets": {
        "es": "se toman sus {count:,} flotas ({names}) como una sola",
        "en": "its {count:,} fleets ({names}) are taken as one",
    },
    "record_lacks": {
        "es": "{column} falta, o es None o NaN",
        "en": "{column} is missing, or is None or NaN",
    },
    "record_repeats": {
        "es": "dos claves nombran la columna {column}; deja una",
        "en": "two keys name the column {column}; keep one",
    },
    "no_rebels": {
        "es": "no hay rebeldes que enviar; todas las cantidades valen 0",
        "en": "there are no rebels to send; every count is 0",
    },
    "no_ships": {
        "es": "no se escribe: un archivo de flota necesita al menos una nave",
        "en": "not written: a fleet file needs at least one ship",
    },
    "lost_fleet": {
        "es": "no se escribe: se perdería la flota {name}; cada una necesita naves, y un nombre "
        "que difiera de los demás en algo más que las mayúsculas",
        "en": "not written: the fleet {name} would be lost; each needs ships, and a name "
        "that differs from the others in more than letter case",
    },
    "odd_power": {
        "es": "no se escribe: el poder {power} de {name} no tiene nombre en un archivo; "
        "usa los del paquete, unidos con +",
        "en": "not written: a file has no name for {power}, the power of {name}; "
        "use the package's powers, joined with +",
    },
    "odd_number": {
        "es": "no se escribe: un número de {name} supera el límite de un archivo, "
        "de {digits} cifras y exponente {exponent}",
        "en": "not written: a number of {name} is over a file's limit "
        "of {digits} digits and exponent {exponent}",
    },
    "odd_text": {
        "es": "no se escribe: la fila de {names} no se leería igual; evita un nombre vacío, "
        "un salto de línea, espacios o comillas alrededor de un nombre, y una fila muy larga",
        "en": "not written: the row of {names} would not read back the same; avoid an empty name, "
        "a line break, spaces or quotes around a name, and a very long row",
    },
    "strategy_syntax": {
        "es": "{text} no es una estrategia; une unos pocos nombres con ~ & |, sin paréntesis",
        "en": "{text} is not a strategy; join a few names with ~ & |, no brackets",
    },
    "own_attacker": {
        "es": "ataca la nave {name} de este archivo, no la del catálogo",
        "en": "the attacker is this file's {name}, not the catalogue's",
    },
}
