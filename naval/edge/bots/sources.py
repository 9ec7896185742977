"""A user's Python code: finding it, sending it to another process, and saying where it failed."""

import io
import linecache
import marshal
import operator
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from importlib import import_module, util
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from escuadra_io.edge.files import missing
from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.edge.bots.link import Foul

_STANDARD_LIBRARY = sysconfig.get_path("stdlib")
_NOT_THEIRS = (str(Path(__file__).parents[2]) + os.sep, _STANDARD_LIBRARY, "<frozen")
_CELL_FILE = re.compile(r'"[^"\n]*ipykernel_\d+[^"\n]*"')  # Jupyter's made-up path
_LONGEST_LINE = 200
_MOST_LINES = 40  # of a traceback


class Expression(str):
    """Python's text for a value. It goes into a call as it is, where a spec would be quoted."""

    def __repr__(self) -> str:
        return self


def spec_of(code: object) -> str:
    """How the user can name it again: by its name in her session, or as `module:function`.

    >>> spec_of("exec:./bot"), spec_of(imported), spec_of(lambda shots, rng: None)
    ('exec:./bot', 'naval.edge.bots.sources:imported', FUNCTION)
    """
    if isinstance(code, str):
        return code
    session = vars(sys.modules["__main__"])
    home, name = _home(code), getattr(code, "__name__", "")
    if session.get(name) is code:
        return Expression(name)
    if home and getattr(home, name, None) is code:
        return f"{home.__name__}:{name}"
    held = (key for key, value in session.items() if value is code and not key.startswith("_"))
    return Expression(next(held, name if name.isidentifier() else "FUNCTION"))


def imported(spec: str) -> Any:
    """What `module:name` or `folder/file.py:name` names."""
    place, _colon, name = spec.rpartition(":")
    found = operator.attrgetter(name)(_module(Path(place)))
    if not callable(found):
        raise Foul.of("not_callable", N_("{name} is not a function or a class"), name=name)
    return found


def users_files(function: object) -> tuple[str, ...]:
    """Those of the user's modules that are loaded, and the function's own wherever it is."""
    modules = [*filter(_is_users_own, list(sys.modules.values())), _home(function)]
    return tuple(filter(None, map(_file, modules)))


def pack(function: object, remote: bool) -> bytes:
    """A function as a pickle. For a cluster, the user's own modules must travel with it."""
    import cloudpickle

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> Any:
            """cloudpickle alone would leave out the file and the lines, which a traceback shows."""
            if isinstance(value, CodeType):
                return _code, (marshal.dumps(value), linecache.getlines(value.co_filename))
            return super().reducer_override(value)

    packed = io.BytesIO()
    with ExitStack() as undo:
        if remote:
            for module in set(filter(_is_users_own, map(_home, _parts(function)))):
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            Packer(packed).dump(function)
        except Exception as error:
            message = N_("cannot be sent to another process: {reason}")
            raise Foul.of("not_sent", message, reason=summary(error)) from error
    return packed.getvalue()


def summary(error: BaseException) -> str | Problem:
    """An exception on one line, with the place in the user's code that raised it.

    >>> summary(ValueError("no cell left")), summary(SystemExit())
    ('ValueError: no cell left', 'SystemExit')
    """
    text = f"{type(error).__name__}: {str(error)[:_LONGEST_LINE]}".removesuffix(": ")
    frames = traceback.extract_tb(error.__traceback__)
    others = (frame for frame in frames if not frame.filename.startswith(_NOT_THEIRS))
    theirs = [frame for frame in others if "-packages" not in frame.filename]
    if not theirs:
        return text
    last = theirs[-1]
    file = Path(last.filename)
    place = file.name if file.exists() else last.name  # a notebook's cell is no file
    message = N_("{error} ({file}, line {number})")
    return Problem.of("exception", message, error=text, file=place, number=last.lineno)


def their_traceback(error: BaseException) -> str:
    """As Python would print it, from the user's first line on."""
    step = error.__traceback__
    while step and step.tb_frame.f_code.co_filename.startswith(_NOT_THEIRS):
        step = step.tb_next
    if not step:
        return ""
    text = "".join(traceback.format_exception(type(error), error, step))
    text = _CELL_FILE.sub('"<cell>"', text)
    return "\n".join(line[:_LONGEST_LINE] for line in text.splitlines()[-_MOST_LINES:])


def _code(marshalled: bytes, lines: list[str]) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    linecache.cache[code.co_filename] = (0, None, lines, code.co_filename)
    return code


def _parts(function: object) -> Iterator[object]:
    """The function and, if it is a `partial`, all that it holds."""
    yield function
    if isinstance(function, partial):
        for part in (function.func, *function.args, *function.keywords.values()):
            yield from _parts(part)


def _module(place: Path) -> ModuleType:
    """A module's name is looked for here first."""
    as_file = place.name if place.suffix == ".py" else f"{place.name.replace('.', '/')}.py"
    file = (place.parent / as_file).absolute()
    folder = str(place.parent.absolute())
    if place.suffix not in ("", ".py") or not file.is_file():
        if place.suffix == ".py":
            raise Foul.like(missing())
        sys.path.insert(0, folder)
        return import_module(place.name)
    name = file.stem.replace(".", "_")
    if name in sys.modules or name in sys.stdlib_module_names:
        name = f"bot_{name}"  # a random.py must neither be, nor hide, the standard one
        sys.path.append(folder)
    else:
        sys.path.insert(0, folder)
    found = util.spec_from_file_location(name, file)
    assert found
    assert found.loader
    module = sys.modules[name] = util.module_from_spec(found)
    found.loader.exec_module(module)
    return module


def _is_users_own(module: ModuleType | None) -> bool:
    file = _file(module)
    if module is None or not file or module.__name__.partition(".")[0] in ("naval", "escuadra_io"):
        return False
    return "-packages" not in file and not file.startswith(_STANDARD_LIBRARY)


def _file(module: ModuleType | None) -> str:
    return getattr(module, "__dict__", {}).get("__file__") or ""


def _home(function: object) -> ModuleType | None:
    return sys.modules.get(getattr(function, "__module__", ""))
