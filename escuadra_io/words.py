"""Words in Spanish and in English, through gettext.

A message is written in English where it is used: `_("...")` translates it at once, and `N_("...")`
only marks it, for a record or a table whose reader calls `_` later. `make words` gathers the
messages into locale/es.po, and compiles that once their Spanish is written.

>>> _("the file is empty")
'the file is empty'
>>> with speaking("es"):
...     _("the file is empty")
'el archivo está vacío'
"""

import gettext
import io
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from string import Formatter
from typing import Any

LANGUAGES = ("es", "en")

# Each task has its own, so a server can speak to two visitors at once.
_language = ContextVar("language", default="en")


def _(message: str) -> str:
    """The message in the language being spoken."""
    return _localised(_catalogue(language()).gettext(message)) if message else ""


def N_(message: str) -> str:
    """The message as it is, marked for the catalogue."""
    return message


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a message that suits so many things."""
    return _localised(_catalogue(language()).ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    """For an English word that is two words in Spanish: the context tells them apart."""
    return _catalogue(language()).pgettext(context, message)


def language() -> str:
    """The language being spoken: English, unless a command or a `speaking` block has chosen."""
    return _language.get()


def speak(lang: str) -> None:
    """Speak this language from now on, or until the enclosing `speaking` block ends."""
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be 'es' or 'en', not {lang!r}")
    _language.set(lang)


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Speak this language inside the block. A thread or a process that it starts does not."""
    before = language()
    speak(lang)
    try:
        yield
    finally:
        speak(before)


def _localised(message: str) -> str:
    return _Spanish(message) if language() == "es" else message


class _Spanish(str):
    """A message whose `{count:,}` groups digits with spaces: 1,000 would be read as one.

    >>> _Spanish("{count:,} tiros, o más").format(count=2000)
    '2 000 tiros, o más'
    """

    def format(self, *args: object, **kwargs: object) -> str:
        return _SpacedDigits().vformat(self, args, kwargs)


class _SpacedDigits(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.replace(",", " ") if "," in format_spec else text


@cache
def _catalogue(lang: str) -> gettext.NullTranslations:
    if lang == "en":
        return gettext.NullTranslations()
    compiled = pkgutil.get_data("escuadra_io", f"locale/{lang}.mo")
    return gettext.GNUTranslations(io.BytesIO(compiled or b""))
