"""The exact count needs numba, which some machines lack. Everything else works without it."""

from importlib.util import find_spec

from escuadra_io.legacy import Words, describe
from escuadra_io.problems import Problem

WORDS: Words = {
    "no_numba": {
        "es": "esto necesita numba, que no se pudo cargar ({reason}); sin numba funcionan "
        "--level easy y --level medium, y los tiradores random, hunt, parity y density",
        "en": "this needs numba, which could not be loaded ({reason}); without it, use "
        "--level easy or --level medium, or the shooters random, hunt, parity and density",
    },
}


class NumbaMissing(ImportError):
    """Raised by whatever needs the exact count, where numba cannot be imported.

    >>> NumbaMissing("no wheel").problem.kind
    'no_numba'
    """

    def __init__(self, reason: str = "No module named 'numba'") -> None:
        super().__init__(reason)
        self.problem = Problem("no_numba", details={"reason": reason})

    def __str__(self) -> str:
        return describe(self.problem, WORDS)


def has_numba() -> bool:
    """Whether numba is installed, found without loading it. A broken one fails only when loaded."""
    return find_spec("numba") is not None
