"""A user's own code: found by `module:name`, and trusted with nothing that it returns."""

import operator
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from returns.result import Failure, Result, Success

from escuadra_io.pure.problems import Problem
from naval.board import Cell

_NAVAL = Path(__file__).parents[1]
_STANDARD_LIBRARY = Path(traceback.__file__).parent
_NOT_THEIRS = (str(_NAVAL), str(_STANDARD_LIBRARY), "<frozen")


def load_callable(spec: str) -> Result[Callable[..., Any], Problem]:
    """`module:name`, looked for in the current folder first.

    >>> load_callable("math:sqrt").unwrap()(9), load_callable("math:pi").failure().kind
    (3.0, 'not_callable')
    """
    module, _, name = spec.rpartition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        found = operator.attrgetter(name)(import_module(module.removesuffix(".py")))
    except (Exception, SystemExit) as error:
        return Failure(Problem("not_loaded", details={"reason": summary(error)}))
    if not callable(found):
        return Failure(Problem("not_callable", details={"name": name}))
    return Success(found)


def as_cell(value: Any) -> Cell | None:
    """Any pair of integers, numpy's included, as a Cell.

    >>> as_cell([3, 2]), as_cell("3;2")
    (Cell(row=3, column=2), None)
    """
    try:
        return Cell(*map(operator.index, value))
    except TypeError:
        return None


def summary(error: BaseException) -> str:
    """An exception on one line, with the place in the user's code that raised it.

    >>> summary(ValueError("no cell left")), summary(SystemExit())
    ('ValueError: no cell left', 'SystemExit')
    """
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_NOT_THEIRS)]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {str(error)[:200]}".removesuffix(": ") + place
