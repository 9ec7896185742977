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


def summary(error: BaseException) -> str:
    """An exception on one line, with the place in the user's code that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = (str(Path(__file__).parents[1]), "<frozen", str(Path(traceback.__file__).parent))
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {str(error)[:200]}".removesuffix(": ") + place


def load_callable(spec: str) -> Result[Callable[..., Any], Problem]:
    """`module:name`, looked for in the current folder first."""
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
    """Any pair of integers, numpy's included, as a Cell."""
    try:
        return Cell(*map(operator.index, value))
    except TypeError:
        return None
