"""Whether numba is here to make machine code, and the files that keep it. This loads no numba.

Only the exact count needs that code. It is kept as Python keeps its own .pyc files, and is all
that the solver reads or writes. numba's own files notice a change only in the compiled function's
source file, and are loaded unchecked. These are sealed with a digest of their content and of every
source that is compiled, so a stale or damaged one is the same as none.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from escuadra_io.edge.files import write_file
from escuadra_io.problems import Problem
from escuadra_io.words import N_

_NAVAL = Path(__file__).parent.parent
# What is compiled, and where the constants that get compiled into it come from.
_SOURCES = (
    "board.py",
    "solver/priors.py",
    "solver/kernel/*.py",
    "players/master/features.py",
    "players/master/plans.py",
    "players/master/survey.py",
    "players/admiral/odds.py",
    "players/admiral/placements.py",
)
_SEAL = 32  # bytes


class NumbaMissing(ImportError):
    """Raised by whatever needs the exact count, where numba cannot be imported.

    >>> NumbaMissing("no wheel").problem.kind
    'no_numba'
    """

    def __init__(self, reason: str = "No module named 'numba'") -> None:
        super().__init__(reason)
        why = N_(
            "this needs numba, which could not be loaded ({reason}); without it, use "
            "--level easy, medium or hard, or the shooters random, hunt, parity, scout and density"
        )
        self.problem = Problem.of("no_numba", why, reason=reason)

    def __str__(self) -> str:
        return str(self.problem)


def has_numba() -> bool:
    """Whether numba is installed, found without loading it. A broken one fails only when loaded."""
    return find_spec("numba") is not None


@dataclass(frozen=True)
class Order:
    """A function to be compiled for arguments of these types. Holding one loads no numba."""

    module: str
    function: str
    types: str
    pickled_types: bytes = field(compare=False)

    def compile(self) -> None:
        function = getattr(import_module(self.module), self.function)
        function.compile(pickle.loads(self.pickled_types))


POSTPONED: list[list[Order]] = []
"""The orders of each `postponing` block that is open. While there is one, nothing is compiled."""


@contextmanager
def postponing() -> Iterator[list[Order]]:
    """Inside the block, what is not yet compiled runs as plain Python, and is added to the list."""
    POSTPONED.append([])
    try:
        yield POSTPONED[-1]
    finally:
        POSTPONED.pop()


ON_LOADING: list[Callable[[bool], None]] = []
"""Each is called with True when loading or compiling begins, and with False when it ends."""


def announce_loading(begins: bool) -> None:
    for listener in ON_LOADING:
        listener(begins)


def sources_digest(package: Path = _NAVAL) -> str:
    """It changes with any source that is compiled."""
    paths = [path for pattern in _SOURCES for path in sorted(package.glob(pattern))]
    return _digest(b"".join(path.read_bytes() for path in paths)).hex()


class CodeFiles:
    """One function's compiled versions, a file for each. numba calls `load` and `save`.

    `origin` tells apart the sources and the compiler that the code comes from.
    """

    def __init__(self, folder: str, name: str, origin: str) -> None:
        self._stem = Path(folder, name)
        self._origin = origin.encode()

    def load(self, key: object) -> object:
        """What was saved under this key from these very sources, or None."""
        content = self._content(key)
        return pickle.loads(content) if content else None

    def has(self, key: object) -> bool:
        return bool(self._content(key))

    def save(self, key: object, compiled: object) -> None:
        """Whole or not at all, so processes may race. A failure costs only another compile."""
        from numba.core.serialize import dumps

        content = dumps(compiled)
        write_file(self._file(key), self._seal(key, content) + content)

    def _content(self, key: object) -> bytes:
        try:
            stored = self._file(key).read_bytes()
        except OSError:
            return b""
        seal, content = stored[:_SEAL], stored[_SEAL:]
        return content if seal == self._seal(key, content) else b""

    def _file(self, key: object) -> Path:
        return Path(f"{self._stem}.{_digest(repr(key).encode()).hex()[:12]}.nbc")

    def _seal(self, key: object, content: bytes) -> bytes:
        return _digest(self._origin + repr(key).encode() + content)


def _digest(content: bytes) -> bytes:
    from hashlib import sha256  # here, as a game's first prompt must not wait for it

    return sha256(content).digest()
