"""A user's own code: found by `module:name`, and trusted with nothing that it returns."""

import inspect
import operator
import reprlib
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem
from naval.board import Cell

_NAVAL = Path(__file__).parents[1]
_STANDARD_LIBRARY = Path(traceback.__file__).parent
_FAR = 10**18  # Python refuses to print an integer of thousands of digits
_NOT_THEIRS = (str(_NAVAL), str(_STANDARD_LIBRARY), "<frozen")


def load_callable(spec: str) -> Result[Callable[..., Any], Problem]:
    """`module:name`, looked for in the current folder first, or `folder/file.py:name`.

    >>> load_callable("math:sqrt").unwrap()(9), load_callable("math:pi").failure().kind
    (3.0, 'not_callable')
    """
    module, _, name = spec.rpartition(":")
    folder = str(Path(module).parent.absolute())
    if sys.path[:1] != [folder]:
        sys.path.insert(0, folder)
    try:
        found = operator.attrgetter(name)(import_module(module_name(spec)))
    except (Exception, SystemExit) as error:
        return Failure(Problem("not_loaded", details={"reason": summary(error)}))
    if not callable(found):
        return Failure(Problem("not_callable", details={"name": name}))
    return Success(found)


def module_name(spec: str) -> str:
    """The name under which `load_callable` imports.

    >>> module_name("bots/mine.py:shoot"), module_name("bots.mine:shoot")
    ('mine', 'bots.mine')
    """
    module, _, _ = spec.rpartition(":")
    return Path(module).name.removesuffix(".py")


def takes(function: Callable[..., Any], arguments: int) -> bool:
    """Whether it can be called with so many. One that does not say is taken to.

    >>> takes(lambda shots, rng: None, 2), takes(lambda layouts: None, 2)
    (True, False)
    """
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:
        return True
    return True


def as_cell(value: Any) -> Cell | None:
    """Any pair of integers, numpy's included, as a Cell.

    >>> as_cell([3, 2]), as_cell("3;2")
    (Cell(row=3, column=2), None)
    """
    try:
        row, column = value
        cell = Cell(operator.index(row), operator.index(column))
    except (Exception, SystemExit):  # going through the value may run the user's code
        return None
    return cell if abs(cell.row) < _FAR and abs(cell.column) < _FAR else None


def shown(value: object) -> str:
    """Any value in a few characters, even one whose `repr` fails.

    >>> shown("3;2"), shown(list(range(99)))
    ("'3;2'", '[0, 1, 2, 3, 4, 5, ...]')
    """
    try:
        return reprlib.repr(value)[:40]
    except (Exception, SystemExit):
        return f"<{type(value).__name__}>"


def summary(error: BaseException) -> str:
    """An exception on one line, with the place in the user's code that raised it.

    >>> summary(ValueError("no cell left")), summary(SystemExit())
    ('ValueError: no cell left', 'SystemExit')
    """
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_NOT_THEIRS)]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    try:
        message = str(error)[:200]
    except (Exception, SystemExit):
        message = ""
    return f"{type(error).__name__}: {message}".removesuffix(": ") + place
