"""Every kind of error that the source can make has words in each language."""

import ast
from importlib import import_module
from string import Formatter

import pytest

from escuadra_io.pure.words import LANGUAGES, WORDS
from tests.support import ROOT

PACKAGES = ("escuadra_io", "fleet", "magnet", "naval")


def nodes(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def last_name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def kind_arguments(tree, makers):
    """The first argument, or `kind=`, of each call that makes an error record."""
    for call in nodes(tree, ast.Call):
        if last_name(call.func) in makers:
            yield from call.args[:1]
            yield from (keyword.value for keyword in call.keywords if keyword.arg == "kind")


def makers_in(trees):
    """`Problem`, its subclasses, and the functions that hand their first argument on as a kind."""
    makers = set()
    found = {"Problem"}
    while not found <= makers:
        makers |= found
        for tree in trees:
            for record in nodes(tree, ast.ClassDef):
                if makers & set(map(last_name, record.bases)):
                    found.add(record.name)
            for function in nodes(tree, ast.FunctionDef):
                first = [each.arg for each in function.args.args if each.arg != "self"][:1]
                if set(first) & set(map(last_name, kind_arguments(function, makers))):
                    found.add(function.name)
    return makers


def strings(node, tree):
    """The strings that an expression may give, through conditions, variables and dicts."""
    match node:
        case ast.Constant(value=str(text)):
            return {text}
        case ast.IfExp():
            options = [node.body, node.orelse]
        case ast.Dict():
            options = node.values
        case ast.Subscript():
            options = [node.value]
        case ast.Call(func=ast.Attribute(attr="get")):
            options = [node.func.value, *node.args[1:]]
        case ast.Name():
            assignments = nodes(tree, ast.Assign)
            options = [each.value for each in assignments if last_name(each.targets[0]) == node.id]
        case _:
            options = []
    return {text for option in options for text in strings(option, tree)}


def kinds_in(trees):
    makers = makers_in([*trees, *sources("escuadra_io").values()])
    return {
        kind
        for tree in trees
        for argument in kind_arguments(tree, makers)
        for kind in strings(argument, tree)
    }


def sources(package):
    paths = (ROOT / package).rglob("*.py")
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in paths}


def words_of(package):
    """The shared words, with those of the package's module that declares `WORDS`."""
    words = dict(WORDS)
    for path, tree in sources(package).items():
        if any(last_name(each.target) == "WORDS" for each in nodes(tree, ast.AnnAssign)):
            module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(
                ".__init__"
            )
            words |= import_module(module).WORDS
    return words


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("package", PACKAGES)
def test_every_kind_has_words_in_each_language(package):
    kinds = kinds_in(list(sources(package).values()))
    words = words_of(package)
    lacking = [
        (kind, lang)
        for kind in sorted(kinds)
        for lang in LANGUAGES
        if not words.get(kind, {}).get(lang)
    ]
    assert kinds
    assert lacking == []


@pytest.mark.parametrize("package", PACKAGES)
def test_no_language_asks_for_a_detail_that_english_lacks(package):
    for kind, templates in words_of(package).items():
        assert all(blanks(each) <= blanks(templates["en"]) for each in templates.values()), kind


def test_a_kind_is_found_however_it_reaches_the_record():
    source = """
class Fault(Problem): ...
NAMES = {1: "in_dict"}
def breaks(self, rule): return Fault(rule)
def check(entry, number):
    chosen = "either" if number else "or"
    return Problem("plain"), Fault(kind=chosen), entry.breaks("handed_on"), print("no_kind")
Fault(NAMES.get(2, "default"))
"""
    expected = {"plain", "either", "or", "handed_on", "in_dict", "default"}
    assert kinds_in([ast.parse(source)]) == expected
