"""The first state: what the command line asks for, or a game that was left."""

from dataclasses import replace
from random import getrandbits
from typing import NamedTuple

from returns.result import Failure, Result

from escuadra_io.legacy import Voice
from escuadra_io.problems import Problem
from naval.edge.storage.keeper import Keeper, noting
from naval.edge.storage.saves import agreeing, read_save
from naval.layout import Layout
from naval.play.match import Match
from naval.play.state import Note, Offer, State, Unfinished
from naval.players.levels import LEVELS
from naval.solver.machine_code import NumbaMissing, has_numba
from naval.tui.updates import battle, placing

_DISAGREEMENTS = ("other_ships", "other_option")


class Options(NamedTuple):
    """The command line. None is an option that was not given."""

    ships: str | None = None
    fleet: Layout | None = None  # as read from `ships`
    level: str | None = None
    seed: int | None = None
    save: str | None = None

    def saved_at(self, path: str) -> Result[Match, Problem]:
        """The game in a file, if it agrees with these options."""
        return read_save(path).bind(lambda m: agreeing(m, self.fleet, self.level, self.seed))


def first_state(keeper: Keeper, options: Options, voice: Voice) -> State:
    """A `--save` or a level that cannot be used ends the command, before the screen is taken."""
    state = keeper.read(_blank(options))
    saved = _saved(keeper, options, voice)
    if saved:
        note = Note("was_over", path=options.save) if saved.game.winner else state.note
        state = battle.enter(replace(state, note=note), saved)
    else:
        state = _offering(state, [] if options.save else keeper.folder.saves(), options)
    if state.no_solver and LEVELS[state.level].needs_numba:
        voice.fail(state.no_solver)
    return state


def _blank(options: Options) -> State:
    seed = getrandbits(32) if options.seed is None else options.seed
    no_solver = None if has_numba() else NumbaMissing().problem
    usual_level = "medium" if no_solver else "expert"
    return State(
        placing.random_fleet(seed),
        options.level or usual_level,
        seed,
        seeded=options.seed is not None,
        no_solver=no_solver,
        note=Note("without_numba") if no_solver else None,
    )


def _saved(keeper: Keeper, options: Options, voice: Voice) -> Match | None:
    if options.save is None:
        return None
    if not voice.require(keeper.hold(options.save), options.save):
        return None
    return voice.require(options.saved_at(options.save), options.save)


def _offering(state: State, paths: list[str], options: Options) -> State:
    """Only games that agree with the command line are offered. The others stay for another day."""
    games = []
    for path in paths:
        found = options.saved_at(path)
        match = found.value_or(None)
        if match and not match.game.winner:
            games.append(Unfinished(path, match))
        if isinstance(found, Failure) and found.failure().kind not in _DISAGREEMENTS:
            state = noting(state, found, path)
    if games:
        return replace(state, phase=Offer(tuple(games), options.fleet))
    return placing.new_game(state, options.fleet)
