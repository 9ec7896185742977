"""The ways in which a function is handed to numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
F = TypeVar("F", bound=Callable[..., Any])

# No wrapper for Python to call, and no counting of references: both take long to compile.
_BARE: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}


def compiled(function: F) -> F:
    """For calls from Python. Compiled on first use, and cached where a folder can be written."""
    options: Any = {"nogil": True, "no_cfunc_wrapper": True}
    try:
        return cast(F, njit(cache=True, **options)(function))
    except RuntimeError:
        return cast(F, njit(**options)(function))


def internal(function: F) -> F:
    """For calls from compiled code alone. It may fill arrays, but not make them."""
    return cast(F, njit(**_BARE)(function))


def inlined(function: F) -> F:
    """As `internal`, and copied into each caller."""
    return cast(F, njit(forceinline=True, **_BARE)(function))


def anywhere(function: F) -> F:
    """A plain function in Python, and an `inlined` one in compiled code."""
    return register_jitable(forceinline=True, **_BARE)(function)


# numba compiles a function again for each constant that it is called with, unless told this.
variable = cast(Callable[[int], int], np.int64)
