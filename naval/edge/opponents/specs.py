"""`--opponent SPEC`: a C library, a Python factory, or any shooter that the arena takes."""

import inspect
import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path

from escuadra_io.legacy import Voice
from escuadra_io.problems import Problem
from escuadra_io.words import language
from naval.edge.opponents.native import Host, Native, seeds_itself
from naval.edge.opponents.outside import Outside
from naval.edge.opponents.rivals import Rival
from naval.edge.opponents.shooting import Shooting
from naval.edge.plugins import load_callable, takes
from naval.game import Game
from naval.layout import Layout
from naval.play.match import Match
from naval.players.shooters import NEED_NUMBA, SHOOTERS
from naval.views.words import WORDS

_PYTHON = re.compile(r"([\w.-]+|.+\.py):[\w.]+")
_LIBRARIES = (".so", ".dll", ".dylib")


def open_opponent(
    spec: str, layout: Layout, seed: int, seeded: bool
) -> AbstractContextManager[Rival]:
    start = Match(Game(layout), layout, "easy", seed)
    return named_rival(spec, start, seeded, Voice(WORDS, language()))


@contextmanager
def named_rival(spec: str, start: Match, seeded: bool, voice: Voice) -> Iterator[Rival]:
    """`seeded` says that the player chose the seed, and so expects the game to repeat."""
    with _opened(spec, start, seeded, voice) as rival:
        try:
            yield rival
        finally:
            rival.opponent.destroy()


def _opened(spec: str, start: Match, seeded: bool, voice: Voice) -> AbstractContextManager[Rival]:
    if spec in SHOOTERS and not Path(spec).is_file():
        return nullcontext(_our_shooter(spec, start))
    if spec.startswith("exec:"):
        return nullcontext(_their_shooter(spec, start, voice))
    if _PYTHON.fullmatch(spec) and not spec.endswith(_LIBRARIES):
        return nullcontext(_in_python(spec, start, voice))
    if seeded and seeds_itself(spec):
        voice.warn([Problem("seeds_itself")], spec)
    return _in_c(spec, start, voice)


@contextmanager
def _in_c(path: str, start: Match, voice: Voice) -> Iterator[Rival]:
    fail = partial(voice.fail, source=path)
    if not Path(path).exists():
        fail(Problem("not_opponent", details={"shooters": ", ".join(SHOOTERS)}))
    with closing(Host(fail)) as host:
        host.load(path, start.seed)
        yield Rival(Outside(partial(Native, host), start.game.layout, fail))


def _in_python(spec: str, start: Match, voice: Voice) -> Rival:
    random.seed(start.seed)
    found = voice.require(load_callable(spec), spec)
    if _is_shooter(found):
        return _their_shooter(spec, start, voice)
    opponent = Outside(found, start.game.layout, partial(voice.fail, source=spec))
    return Rival(opponent, files=_modules_loaded())


def _our_shooter(name: str, start: Match) -> Rival:
    opponent = Shooting(SHOOTERS[name], lambda shots: None, start.seed, start.game.layout)
    return Rival(opponent, opponent.fleet, shooter=name if name in NEED_NUMBA else None)


def _their_shooter(spec: str, start: Match, voice: Voice) -> Rival:
    from naval.arena.guests import open_shooter  # it loads numpy

    guest = voice.require(open_shooter(spec, start.seed), spec)
    shooting = Shooting(guest, guest.close, start.seed, start.game.layout)
    opponent = Outside(lambda _: shooting, start.game.layout, partial(voice.fail, source=spec))
    return Rival(opponent, shooting.fleet, files=[*guest.files, *_modules_loaded()])


def _is_shooter(found: Callable[..., object]) -> bool:
    """A shooter takes (shots, rng), and a factory the player's ships. Some could take either."""
    if not takes(found, 2):
        return False
    if not takes(found, 1):
        return True
    try:
        return list(inspect.signature(found).parameters)[:1] == ["shots"]
    except ValueError:  # one written in C has no signature
        return False


def _modules_loaded() -> list[str]:
    """Among them the opponent's own, and those that it imports."""
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return [file for file in files if isinstance(file, str)]
