"""A user's function as bytes that another process, or another machine, can load."""

import sys
import sysconfig
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from types import ModuleType

from naval.arena.faults import foul
from naval.edge.plugins import summary

_OURS = ("naval", "escuadra_io")


def pack(function: object, remote: bool) -> bytes:
    """A cluster's workers have the installed packages; the user's own modules must travel."""
    import cloudpickle

    modules = (sys.modules.get(getattr(part, "__module__", "")) for part in _parts(function))
    with ExitStack() as undo:
        if remote:
            for module in set(filter(_is_users_own, modules)):
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            return bytes(cloudpickle.dumps(function))
        except Exception as error:
            raise foul("bot_not_sent", reason=summary(error)) from error


def users_files(also: str) -> tuple[str, ...]:
    """The files of the user's own modules that are loaded, and of the module that is named."""
    modules = [*filter(_is_users_own, list(sys.modules.values())), sys.modules.get(also)]
    return tuple(filter(None, map(_file, modules)))


def _parts(function: object) -> Iterator[object]:
    """The function and, if it is a `partial`, all that it holds."""
    yield function
    if isinstance(function, partial):
        for part in (function.func, *function.args, *function.keywords.values()):
            yield from _parts(part)


def _is_users_own(module: ModuleType | None) -> bool:
    file = _file(module)
    if module is None or not file or module.__name__.partition(".")[0] in _OURS:
        return False
    return "-packages" not in file and not file.startswith(sysconfig.get_path("stdlib"))


def _file(module: ModuleType | None) -> str:
    return getattr(module, "__dict__", {}).get("__file__") or ""
