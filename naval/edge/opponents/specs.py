"""`--opponent SPEC`: a C library, a Python factory, or any shooter that the arena takes."""

import random
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from escuadra_io.edge.commands import Voice
from escuadra_io.pure.problems import Problem
from naval.edge.opponents.native import Host, Native, seeds_itself
from naval.edge.opponents.outside import Factory, Fail, Outside
from naval.edge.opponents.rivals import Rival
from naval.edge.plugins import load_callable
from naval.players.matches import Match
from naval.players.shooters import SHOOTERS


@contextmanager
def named_rival(spec: str, start: Match, seeded: bool, voice: Voice) -> Iterator[Rival]:
    """`seeded` says that the player chose the seed, and so expects the game to repeat."""
    fail = partial(voice.fail, source=spec)
    if _is_python(spec):
        random.seed(start.seed)
        opened = _in_python(voice.require(load_callable(spec), spec), start, fail)
    else:
        if seeded and seeds_itself(spec):
            voice.warn([Problem("seeds_itself")], spec)
        opened = _in_c(spec, start, fail)
    with opened as rival:
        try:
            yield rival
        finally:
            rival.opponent.destroy()


@contextmanager
def _in_python(factory: Factory, start: Match, fail: Fail) -> Iterator[Rival]:
    opponent = Outside(factory, start.game.layout, fail)
    yield Rival(opponent, files=_modules_loaded())


@contextmanager
def _in_c(path: str, start: Match, fail: Fail) -> Iterator[Rival]:
    if not Path(path).exists():
        fail(Problem("not_opponent", details={"shooters": ", ".join(SHOOTERS)}))
    with closing(Host(fail)) as host:
        host.load(path, start.seed)
        yield Rival(Outside(partial(Native, host), start.game.layout, fail))


def _is_python(spec: str) -> bool:
    looks_so = re.fullmatch(r"[\w.-]+:[\w.]+", spec)
    return bool(looks_so) and not spec.endswith((".so", ".dll", ".dylib"))


def _modules_loaded() -> list[str]:
    """Among them the opponent's own, and those that it imports."""
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return [file for file in files if isinstance(file, str)]
