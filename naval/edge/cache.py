"""Compiled code, kept on disk between runs. Importing this does not load numba.

numba's own files notice a change only in the compiled function's own source file, and are loaded
unchecked. These are sealed with a digest of their content and of every source that is compiled,
so a stale or damaged one is the same as none: the code is compiled again, and the file replaced.
"""

import pickle
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Event

from escuadra_io.edge.files import write_file

_NAVAL = Path(__file__).parent.parent
# What is compiled, and where the constants that get compiled into it come from.
_SOURCES = ("board.py", "solver/placements.py", "solver/kernel/*.py", "players/*/*.py")
_SEAL = sha256().digest_size
_missed = Event()


def first_compile() -> bool:
    """Whether this process has had to compile code, and has a folder to keep it in.

    It turns true as the compiling starts, so ask while waiting for the solver.
    """
    return _missed.is_set()


class Shelf:
    """One function's compiled versions, a file for each. numba calls `load` and `save`."""

    def __init__(self, folder: str, name: str, compiler: str) -> None:
        self._stem = Path(folder, name)
        # Read at import: by the first call, an upgrade may have changed the files.
        self._origin = _sources() + compiler.encode()

    def load(self, key: object) -> object:
        """What was saved under this key from these very sources, or None."""
        try:
            stored = self._file(key).read_bytes()
        except OSError:
            stored = b""
        seal, content = stored[:_SEAL], stored[_SEAL:]
        if seal != self._seal(key, content):
            _missed.set()
            return None
        return pickle.loads(content)

    def save(self, key: object, compiled: object) -> None:
        """Whole or not at all, so processes may race. A failure costs only another compile."""
        from numba.core.serialize import dumps

        content = dumps(compiled)
        write_file(self._file(key), self._seal(key, content) + content)

    def _file(self, key: object) -> Path:
        return Path(f"{self._stem}.{sha256(repr(key).encode()).hexdigest()[:12]}.nbc")

    def _seal(self, key: object, content: bytes) -> bytes:
        return sha256(self._origin + repr(key).encode() + content).digest()


@cache
def _sources() -> bytes:
    paths = [path for pattern in _SOURCES for path in sorted(_NAVAL.glob(pattern))]
    return sha256(b"".join(path.read_bytes() for path in paths)).digest()
