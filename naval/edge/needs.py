"""What a game needs of the solver, and whether numba is there for it. This starts no worker."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from escuadra_io.edge.commands import fail
from naval.players.shooters import NEED_NUMBA
from naval.solver.machine_code import NumbaMissing, has_numba
from naval.solver.priors import PRIORS

Need = str | None  # the name of a built-in shooter or of a prior


@contextmanager
def require_numba(*needs: Need) -> Iterator[None]:
    """With no numba, a command with these needs ends at once; with a broken one, on using it."""
    try:
        if needing_numba(needs) and not has_numba():
            raise NumbaMissing
        yield
    except NumbaMissing as missing:
        fail(missing.problem)


def needing_numba(needs: Iterable[Need]) -> list[str]:
    return [need for need in needs if need in NEED_NUMBA or need in PRIORS]
