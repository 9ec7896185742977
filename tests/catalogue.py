"""`make words`: gathers the source's messages into es.po, and compiles it with click's into es.mo.

The compiled file is committed, so that an install from git needs no step of its own.
"""

import io
import sys
from datetime import UTC, datetime

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

from tests.support import PACKAGES, ROOT

LOCALE = ROOT / "escuadra_io" / "locale"
_HEADER = rb"""msgid ""
msgstr ""
"Language: es\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

"""
_SOURCES = [("**.py", "python"), ("**.html", "jinja2")]


def main():
    catalogue = updated(read("es.po"))
    (LOCALE / "es.po").write_bytes(source_of(catalogue))
    (LOCALE / "es.mo").write_bytes(compiled(catalogue, read("click.es.po")))
    for message in untranslated(catalogue):
        print(f"escuadra_io/locale/es.po has no Spanish for {message!r}")
    return bool(untranslated(catalogue))


def read(name):
    with (LOCALE / name).open("rb") as file:
        return pofile.read_po(file)


def updated(old):
    """The messages that the source has today, each with the Spanish that it had."""
    new = Catalog()
    for package in PACKAGES:
        for _, _, message, _, context in extract_from_dir(ROOT / package, _SOURCES):
            known = old.get(message, context)
            new.add(message, known.string if known else None, context=context)
    return new


def untranslated(catalogue):
    return [each.id for each in catalogue if each.id and not all(forms(each.string))]


def forms(text):
    """A message, or its singular and its plural."""
    return list(text) if isinstance(text, tuple | list) else [text]


def source_of(catalogue):
    """Sorted, and with no line numbers or dates, so that it changes only when a message does."""
    for message in catalogue:
        message.flags.clear()
    out = io.BytesIO()
    out.write(_HEADER)
    pofile.write_po(out, catalogue, width=100, omit_header=True, sort_output=True)
    return out.getvalue()


def compiled(*catalogues):
    date = datetime(2026, 1, 1, tzinfo=UTC)  # the same messages give the same bytes
    whole = Catalog(fuzzy=False, creation_date=date, revision_date=date)
    for catalogue in catalogues:
        for message in catalogue:
            if message.id:
                whole.add(message.id, message.string, context=message.context)
    out = io.BytesIO()
    mofile.write_mo(out, whole)
    return out.getvalue()


if __name__ == "__main__":
    sys.exit(main())
