"""The ways in which a function is handed to numba."""

import pickle
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy as np
from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache
from numba.extending import register_jitable
from numpy.typing import NDArray

from naval.solver.machine_code import POSTPONED, CodeFiles, Order, announce_loading, sources_digest

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
F = TypeVar("F", bound=Callable[..., Any])

# No wrapper for Python to call, and no counting of references: both take long to compile.
_BARE: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}

# Read at import: by the first call, an upgrade may have changed the files.
_ORIGIN = " ".join([sources_digest(), *(each.__version__ for each in (numba, llvmlite, np))])


def compiled(function: F) -> F:
    """For calls from Python. Compiled on first use, and cached where a folder can be written.

    Until then, inside `postponing`, it runs as plain Python, with the same results.
    """
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return function  # someone wants to step through it
    options: Any = {"nogil": True, "no_cfunc_wrapper": True}
    dispatcher: Any = njit(**options)(function)
    try:
        cache = dispatcher._cache = _SealedCache(function)
    except RuntimeError:  # there is no such folder, so no other process can help
        return cast(F, dispatcher)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if POSTPONED:
            signature = tuple(map(numba.typeof, arguments))
            loaded = signature in dispatcher.overloads
            if not loaded and not cache.has(signature, dispatcher.targetctx.codegen()):
                types = repr(signature), pickle.dumps(signature)
                POSTPONED[-1].append(Order(function.__module__, function.__name__, *types))
                return function(*arguments)
        return dispatcher(*arguments)

    vars(call)["compile"] = dispatcher.compile
    return cast(F, call)


def internal(function: F) -> F:
    """For calls from a `compiled` function. It may fill arrays, but not make them."""
    return register_jitable(**_BARE)(function)


def inlined(function: F) -> F:
    """As `internal`, and copied into each caller."""
    return register_jitable(forceinline=True, **_BARE)(function)


class _SealedCache(FunctionCache):
    """numba chooses the folder, and packs and unpacks the code. The files are our `CodeFiles`.

    numba has no public way to check a file before loading it, so this replaces private parts.
    test_machine_code.py fails if a new numba stops using them.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        module = function.__module__.rpartition(".")[-1]
        name = f"{module}.{function.__name__}.{sys.implementation.cache_tag}"
        self._cache_file = cast(Any, CodeFiles(self.cache_path, name, _ORIGIN))

    def has(self, signature: Any, codegen: Any) -> bool:
        return cast(CodeFiles, self._cache_file).has(self._index_key(signature, codegen))

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """The arguments' types and the processor."""
        return signature, codegen.magic_tuple()


class _Announcer(event.Listener):
    """numba holds its compiler's lock while it compiles, and while it loads from the cache."""

    def on_start(self, event: object) -> None:
        announce_loading(begins=True)

    def on_end(self, event: object) -> None:
        announce_loading(begins=False)


event.register("numba:compiler_lock", _Announcer())

# numba compiles a function again for each constant that it is called with, unless told this.
variable = cast(Callable[[int], int], np.int64)
