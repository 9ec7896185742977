"""Every message has its Spanish, and every command speaks both languages."""

import ast
import gettext
import io
import re
from string import Formatter

import click
import pytest
from click.testing import CliRunner

from fleet.edge.cli import fleet
from magnet.edge.cli import magnet
from naval.commands.cli import naval
from tests import catalogue
from tests.support import PACKAGES, ROOT

WRITTEN = catalogue.read("es.po")
SOURCES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
COMMANDS = [
    pytest.param(group, words, id=" ".join([group.name, *words]))
    for group in (fleet, magnet, naval)
    for words in ([], *([name] for name in group.list_commands(click.Context(group))))
]


def blanks(*templates):
    fields = (name for each in templates for _, name, _, _ in Formatter().parse(each))
    return {name for name in fields if name is not None}


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def nodes(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def called(tree):
    return {getattr(call.func, "id", "") for call in nodes(tree, ast.Call)}


def said(group, *words, **environment):
    return CliRunner(env=environment).invoke(group, words).output


def test_every_message_has_its_spanish():
    assert catalogue.untranslated(catalogue.updated(WRITTEN)) == []


def test_the_catalogue_has_no_message_that_the_source_lacks():
    used = catalogue.updated(WRITTEN)
    assert [each.id for each in WRITTEN if each.id and not used.get(each.id, each.context)] == []


def test_a_translation_has_the_blanks_of_its_message():
    for each in filter(lambda each: each.id, WRITTEN):
        assert blanks(*catalogue.forms(each.string)) == blanks(*catalogue.forms(each.id)), each.id


def test_the_compiled_catalogue_is_up_to_date():
    def messages(compiled):
        return gettext.GNUTranslations(io.BytesIO(compiled))._catalog | {"": "the header"}

    fresh = catalogue.compiled(WRITTEN, catalogue.read("click.es.po"))
    assert messages((catalogue.LOCALE / "es.mo").read_bytes()) == messages(fresh), "run make words"


def test_no_function_that_translates_also_throws_a_value_away_as_underscore():
    for path in SOURCES:
        for function in nodes(parsed(path), ast.FunctionDef):
            stored = {name.id for name in nodes(function, ast.Name) if type(name.ctx) is ast.Store}
            assert "_" not in stored & called(function), (path, function.name)


def test_no_message_hides_from_the_catalogue_in_an_f_string():
    for path in SOURCES:
        for text in nodes(parsed(path), ast.JoinedStr):
            calls = [call for call in nodes(text, ast.Call) if nodes(call, ast.Constant)]
            names = {getattr(call.func, "id", "") for call in calls}
            assert not names & {"_", "N_", "ngettext", "pgettext"}, (path, text.lineno)


@pytest.mark.parametrize(("group", "words"), COMMANDS)
def test_a_command_gives_its_help_in_either_language(group, words):
    english = said(group, *words, "--help", "--lang", "en")
    spanish = said(group, *words, "--help", "--lang", "es")
    assert english.startswith("Usage:")
    assert spanish.startswith("Uso:")
    assert not re.findall(r"\b(?:the|and|of|with|is|for|Default|FILE)\b", spanish)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["check"], "Uso:"),
        (["check", "--help"], "Muestra"),
        (["check"], "Falta el argumento"),
        (["random", "--seed"], "La opción '--seed'"),
        (["check", "a", "b"], "Sobra un argumento"),
        (["check", "a", "--strct"], "No existe la opción"),
        (["chek"], "No existe el comando"),
        (["random", "--seed", "x"], "no es un número"),
        (["arena", "--games", "0"], "no está en el intervalo"),
    ],
)
def test_click_complains_in_spanish_too(words, message):
    """A case for each module of click whose `_` is replaced, as click has no way to set it."""
    assert message in said(naval, "--lang=es", *words)


@pytest.mark.parametrize(
    ("words", "system", "usage"),
    [
        (["check"], "es_AR:es", "Uso:"),
        (["check"], "et_EE", "Usage:"),
        (["check", "--lang", "en"], "es", "Usage:"),
        (["batalla_naval"], "en", "Uso:"),
        (["play"], "en", "Uso:"),
        (["grade"], "en", "Uso:"),
    ],
)
def test_the_games_speak_spanish_and_the_tools_follow_the_system(words, system, usage):
    assert said(naval, *words, "--help", LANGUAGE=system).startswith(usage)
