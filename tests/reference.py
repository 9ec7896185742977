"""`make reference`: writes docs/reference.md from the docstrings of the public names."""

import inspect
from enum import Enum
from importlib import import_module

from tests.support import ROOT

PAGE = ROOT / "docs" / "reference.md"
_OPENING = """# Reference

Every public name, with the start of its docstring; `help(name)` has the rest, and an example.
`make reference` writes this page.
"""
_OPAQUE = ("InfiniteFleetError", "Polygon")  # their members are the engine's


def page():
    return "\n".join([_OPENING, *map(_section, ("fleet", "magnet", "naval"))])


def _section(package_name):
    package = import_module(package_name)
    values = {name: getattr(package, name) for name in package.__all__}
    documented = {name: value for name, value in values.items() if callable(value)}
    rows = [row for name, value in documented.items() for row in _rows(name, value)]
    constants = ", ".join(f"`{name}`" for name in values if name not in documented)
    lines = [f"## {package_name}", "", _summary(package), "", "| Name | What |", "|---|---|", *rows]
    return "\n".join([*lines, "", f"Values: {constants}.", ""] if constants else [*lines, ""])


def _rows(name, value):
    if name in _OPAQUE:
        yield _row(name, value)
        return
    if not inspect.isclass(value):
        yield _row(name + _parameters(value), value)
        return
    fields = list(value.__members__) if issubclass(value, Enum) else _fields(value)
    listed = " It has " + ", ".join(f"`{field}`" for field in fields) + "." if fields else ""
    yield _row(name, value, listed)
    for member, definition in vars(value).items():
        if member.startswith("_") or member in fields:
            continue
        found = getattr(value, member)
        if inspect.isroutine(found) and callable(found) and found.__doc__:
            yield _row(f"{name}.{member}{_parameters(found)}", found)
        elif definition.__doc__ and not callable(found):
            yield _row(f"{name}.{member}", definition)


def _fields(record):
    names = getattr(record, "_fields", None) or getattr(record, "__dataclass_fields__", ())
    return [name for name in names if not name.startswith("_") and name != "message"]


def _parameters(function):
    """Names and plain defaults alone, as each Python shows annotations in its own way."""

    def bare(parameter):
        plain = isinstance(parameter.default, str | int | float | tuple | None)
        default = parameter.default if plain or parameter.default is parameter.empty else ...
        return parameter.replace(annotation=parameter.empty, default=default)

    parameters = inspect.signature(function).parameters.values()
    signature = inspect.Signature([bare(each) for each in parameters if each.name != "self"])
    return str(signature).replace("=Ellipsis", "=...")


def _row(name, value, more=""):
    text = (_summary(value) + more).replace("|", r"\|")
    return f"| `{name}` | {text} |"


def _summary(value):
    first_paragraph = inspect.cleandoc(value.__doc__).split("\n\n")[0]
    return " ".join(first_paragraph.split())


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
