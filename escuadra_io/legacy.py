"""The catalogues that gettext replaces, for the code that has yet to move."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple, NoReturn, TypeVar

import click
from returns.result import Failure, Result

from escuadra_io.edge.commands import picture
from escuadra_io.problems import Problem, printable
from escuadra_io.words import LANGUAGES, speaking

T = TypeVar("T")


Words = Mapping[str, Mapping[str, str]]
"""kind -> language -> a `str.format` template over the record's details."""

WORDS: Words = {
    "missing": {
        "es": "el archivo no existe; revisa el nombre y la carpeta",
        "en": "the file does not exist; check its name and folder",
    },
    "unreadable": {
        "es": "no se puede leer ({reason})",
        "en": "cannot be read ({reason})",
    },
    "unwritable": {
        "es": "no se puede escribir ({reason}); elige otra ruta",
        "en": "cannot be written ({reason}); choose another path",
    },
    "same_file": {
        "es": "es el mismo archivo que {other} y se perdería; elige otra ruta",
        "en": "is the same file as {other}, which would be lost; choose another path",
    },
    "picture_format": {
        "es": "no se guardan imágenes {suffix}; usa .png, .svg, .pdf o .jpg",
        "en": "pictures are not saved as {suffix}; use .png, .svg, .pdf or .jpg",
    },
    "too_big": {
        "es": "supera el límite de {megabytes} MB",
        "en": "is over the limit of {megabytes} MB",
    },
    "workbook": {
        "es": "es una hoja de cálculo o un ZIP; guárdalo como CSV",
        "en": "is a workbook or a ZIP; save it as CSV",
    },
    "not_text": {
        "es": "no es texto; guárdalo como texto UTF-8",
        "en": "is not text; save it as UTF-8 text",
    },
    "empty": {
        "es": "el archivo está vacío",
        "en": "the file is empty",
    },
    "no_data": {
        "es": "hay texto pero ningún dato; cada fila debe ser {form}",
        "en": "there is text but no data; each row should be {form}",
    },
    "only_header": {
        "es": "hay cabecera pero ningún dato; añade filas {form}",
        "en": "there is a header but no data; add rows of {form}",
    },
    "long_line": {
        "es": "la línea supera el límite de {most:,} caracteres",
        "en": "the line is over the limit of {most:,} characters",
    },
    "many_rows": {
        "es": "supera el límite de {most:,} filas",
        "en": "is over the limit of {most:,} rows",
    },
    "title": {
        "es": "se omite como título: {text}",
        "en": "skipped as a title: {text}",
    },
    "header_lacks": {
        "es": "a la cabecera le falta la columna {column}; los nombres son {form}",
        "en": "the header has no column {column}; the names are {form}",
    },
    "header_unknown": {
        "es": "no se sabe qué columna es cuál en {text}; llámalas {form}, o borra esa línea",
        "en": "cannot tell which column is which in {text}; name them {form}, or delete that line",
    },
    "header_repeats": {
        "es": "la cabecera nombra dos veces la columna {column}; deja una",
        "en": "the header names the column {column} twice; keep one",
    },
    "open_quote": {
        "es": "un campo abre comillas y no las cierra",
        "en": "a field opens a quote that is never closed",
    },
    "field_count": {
        "es": "se esperaban {expected} campos ({form}) y hay {found}: {text}",
        "en": "expected {expected} fields ({form}) but found {found}: {text}",
    },
    "no_value": {
        "es": "falta un valor",
        "en": "a value is missing",
    },
    "not_number": {
        "es": "{text} no es un número",
        "en": "{text} is not a number",
    },
    "not_whole": {
        "es": "{text} no es un número entero",
        "en": "{text} is not a whole number",
    },
    "ambiguous_number": {
        "es": "{text} es ambiguo (¿miles o decimales?); escríbelo sin separador de miles",
        "en": "{text} is ambiguous (thousands or decimals?); write it with no thousands mark",
    },
    "decimal_comma": {
        "es": "{text} es ambiguo; con coma decimal, separa los campos con ';'",
        "en": "{text} is ambiguous; with decimal commas, separate the fields with ';'",
    },
    "number_limit": {
        "es": "{text} supera el límite de {digits} cifras y exponente {exponent}",
        "en": "{text} is over the limit of {digits} digits and exponent {exponent}",
    },
}


def message_of(problem: Problem) -> str:
    own = type(problem).__module__.partition(".")[0]
    for package in own, "naval", "magnet", "fleet":
        with suppress(ImportError, KeyError, AttributeError):
            words = {**WORDS, **import_module(f"{package}.views.words").WORDS}
            message: str = words[problem.kind]["en"]
            message.format_map(problem.details)
            return message
    return ""


def describe(error: Problem, words: Words, lang: str = "en", source: object = None) -> str:
    with speaking(lang):
        if error.message:
            return error.describe(source)
        place = error._place(source)
    cause = {**WORDS, **words}[error.kind][lang].format_map(error.details)
    return printable(f"{place}: {cause}" if place else cause)


lang_option = click.option("--lang", type=click.Choice(LANGUAGES), default="es")


class Voice(NamedTuple):
    words: Words
    lang: str = "en"

    def warn(self, notes: Iterable[Problem], source: object = None) -> None:
        for note in notes:
            click.echo(describe(note, self.words, self.lang, source), err=True)

    def fail(self, error: Problem, source: object = None) -> NoReturn:
        raise click.ClickException(describe(error, self.words, self.lang, source))

    def require(self, result: Result[T, Problem], source: object = None) -> T:
        if isinstance(result, Failure):
            self.fail(result.failure(), source)
        return result.unwrap()

    def picture(self, path: str | None, *others: str | None) -> Callable[[Any], None]:
        with speaking(self.lang):
            return picture(path, *others)
