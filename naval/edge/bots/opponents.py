"""`--opponent SPEC`: a C library, a Python factory or any shooter, behind the TDA's primitives."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from math import inf
from random import Random
from typing import Any, NamedTuple

from escuadra_io.edge.commands import fail
from escuadra_io.words import N_
from naval.board import BOARD, Cell, Outcome, Ship, Shot, Shots
from naval.edge.background import Background
from naval.edge.bots.kinds import LIMIT, Bot, CLibrary, forms, kind_of
from naval.edge.bots.link import Foul, Link, dismiss
from naval.edge.bots.rounds import Chooser, Deal
from naval.edge.pool import WorkerDied
from naval.layout import Layout
from naval.opponent import Opponent
from naval.players.hiders import hiding_rng, uniform
from naval.players.levels import shooter_name
from naval.players.shooters import SHOOTERS
from naval.referee import answer
from naval.solver.deduction import fitting_layout

_IN_C = {
    "create": "oponente_crear",
    "receive_shot": "oponente_recibe_disparo",
    "make_shot": "oponente_realiza_disparo",
    "destroy": "oponente_destruir",
}
_INSIDE = {
    "hung": N_("the opponent hung: {name} did not return within the limit of {seconds:g} s"),
    "exited": N_("the opponent called exit({code}) inside {name}, instead of returning"),
    "crashed": N_("the opponent crashed ({how}) inside {name}"),
}


class NamedOpponent(NamedTuple):
    """An opponent, and what the game knows of it."""

    opponent: Opponent
    layout: Layout | None = None  # to be revealed at the end
    shooter: str | None = None  # its name, if it is one of ours
    files: tuple[str, ...] = ()  # its code, which no output may overwrite


@contextmanager
def open_opponent(
    spec: str, player_ships: Layout, seed: int, background: Background
) -> Iterator[NamedOpponent]:
    """It is destroyed when the block ends. If it misbehaves, that ends the command."""
    deal = Deal(player_ships, seed)
    try:
        if (name := shooter_name(spec)) in SHOOTERS:
            ours = _Shooting(partial(_our_shot, background, name), deal)
            yield NamedOpponent(ours, ours.layout, shooter=name)
            return
        with ExitStack() as cleanup:
            kind = kind_of(spec)
            if kind is None:
                message = N_("does not exist; use one of these: {forms}")
                raise Foul.of("not_opponent", message, forms=forms(shooters_only=False))
            bot = kind.load(spec, LIMIT, seed=seed)
            cleanup.callback(dismiss, bot.token)
            if bot.shoots:
                theirs = _Shooting(cleanup.enter_context(bot.chooser(deal)), deal)
                yield NamedOpponent(theirs, theirs.layout, files=bot.files)
            else:
                hosted = _Hosted(bot, cleanup.enter_context(bot.child()))
                cleanup.callback(hosted.destroy)
                hosted.call("create", player_ships)
                yield NamedOpponent(hosted, files=bot.files)
    except (Foul, WorkerDied) as problem:
        fail(problem, spec)


def _our_shot(
    background: Background, name: str, shots: Shots, rng: Random, wrecks: Sequence[Ship]
) -> Cell:
    own_rng = Random(rng.getrandbits(64))  # a worker would advance only its copy of `rng`
    need = "uniform" if name in ("greedy", "master") else name  # these two wait for the count
    return background.wait(background.shot(need, SHOOTERS[name], shots, own_rng))


class _Shooting:
    """A shooter that is lent a layout. The player's ships reach the referee, never the shooter."""

    def __init__(self, choose: Chooser, deal: Deal) -> None:
        self.layout = uniform(hiding_rng(deal.seed))
        self._choose = choose
        self._player_ships = deal.layout
        self._rng = Random(f"shots {deal.seed}")
        self._fired: Shots = ()
        self._received: Shots = ()

    def receive_shot(self, cell: Cell) -> Outcome:
        shot = answer(self.layout, self._received, cell)
        self._received += (shot,)
        return shot.outcome

    def make_shot(self) -> Cell:
        cell = _on_board(self._choose(self._fired, self._rng, ()))
        self._fired += (answer(self._player_ships, self._fired, cell),)
        return cell

    def destroy(self) -> None:
        """It holds nothing of its own."""


class _Hosted:
    """An opponent in a Host, whose answers must fit some layout."""

    def __init__(self, bot: Bot, host: Link) -> None:
        self._host = host
        self._in_c = isinstance(bot, CLibrary)
        self._limit = bot.limit if self._in_c else inf  # a Python one may wait for a person
        self._answers: Shots = ()

    def receive_shot(self, cell: Cell) -> Outcome:
        shot = Shot(cell, self.call("receive_shot", cell))
        self._answers += (shot,)
        if not fitting_layout(self._answers):
            message = N_("after {shot}, the opponent's answers fit no legal fleet")
            raise Foul.of("lying", message, shot=shot)
        return shot.outcome

    def make_shot(self) -> Cell:
        return _on_board(self.call("make_shot"))

    def destroy(self) -> None:
        """A sound host then ends by itself, which flushes the opponent's files."""
        if self._host.closed:
            return
        try:
            self.call("destroy")
        finally:
            self._host.close(LIMIT)

    def call(self, method: str, *arguments: object) -> Any:
        self._host.allow(self._limit)
        try:
            return self._host.ask(method, *arguments)
        except Foul as foul:
            raise _inside(foul, _IN_C[method] if self._in_c else method) from None


def _on_board(cell: Cell) -> Cell:
    """Repeating a cell only wastes the opponent's turn, but this ends the game."""
    if cell not in BOARD:
        message = N_("the opponent fired off the board, at {cell} (counting from 1)")
        raise Foul.of("off_board", message, cell=cell)
    return cell


def _inside(foul: Foul, name: str) -> Foul:
    """A hang, an exit or a crash, with the primitive in which it came."""
    if foul.kind not in _INSIDE:
        return foul
    return Foul(foul.kind, None, {**foul.details, "name": name}, _INSIDE[foul.kind])
