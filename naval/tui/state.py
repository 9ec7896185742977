"""A sitting, and what a terminal has round it: a cursor, shots in line, notes, and what is stored.

>>> terminal = new_game(Terminal(Sitting(level="easy"), seed=1), layout=None)
>>> print(*choose(start(terminal), Cell(2, 5)).match.shots)
2;5;A
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from random import Random
from typing import Literal, NamedTuple

from more_itertools import first_true
from returns.result import Failure

from escuadra_io.problems import Problem, printable, sentence
from escuadra_io.words import N_, _
from naval.board import BOARD, Cell
from naval.game import Side
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.sitting.daily import daily_match
from naval.sitting.flow import (
    Action,
    Fire,
    Ready,
    Rematch,
    Seat,
    Sitting,
    advice_for,
    aimed_at,
    refusal,
    seated,
    sitting_of,
    update,
)
from naval.sitting.match import Match, new_match
from naval.sitting.placing import clashing, placed, placing_of
from naval.sitting.progress import Played, next_level
from naval.sitting.rules import Rule, too_close

_CENTRE = Cell(5, 5)


class Stored(NamedTuple):
    """A game, and the file that has it."""

    path: str
    match: Match


class Note(NamedTuple):
    """A line for the player: a message, a problem, or both. It may be about a file."""

    message: str = ""  # marked with N_, and perhaps with a blank for the path
    problem: Problem | None = None
    path: str = ""

    def __str__(self) -> str:
        said = _(self.message).format(path=printable(self.path))
        cause = sentence(self.problem)
        if self.problem and self.path:
            cause = self.problem.describe(self.path)
        return f"{said} {cause}".strip()


@dataclass(frozen=True)
class Terminal:
    sitting: Sitting
    seed: int  # of the next match
    seeded: bool = False  # the player gave the seed, so past layouts must not change the game
    lang: str = "en"
    motion: bool = True
    today: date = date.min

    # What the files say
    unfinished: tuple[Stored, ...] = ()  # offered before anything else; the first is on show
    recent: tuple[Match, ...] = ()  # finished games, the latest first
    record: tuple[Played, ...] = ()
    unscored: tuple[Match, ...] = ()  # those of its games that lack their accuracy
    memory: tuple[Layout, ...] = ()  # the player's past layouts
    remembers: bool = True

    # What the keys have done
    cursor: Cell = _CENTRE
    queued: tuple[Cell, ...] = ()  # for a salvo that is not whole, or while the computer thinks
    typed: str = ""  # a cell's name so far
    file_name: str | None = None  # so far, while a ships file is being named
    page: Literal["help", "record", "progress"] | None = None
    other_map: bool = False  # where there is room for only one
    copying: bool = False  # whether the day's result is to go to the clipboard
    exit_code: int | None = None  # once the player is leaving

    # What the player is told
    note: Note | None = None  # until the next key
    if_yes: Callable[["Terminal"], "Terminal"] | None = None  # where the note is a question
    warning: Note | None = None  # that a game is not being kept; no key clears it
    flashing: frozenset[Side] = frozenset()  # those who have just sunk a ship
    compiling: bool = False  # whether the solver is
    no_solver: Problem | None = None  # why it cannot be used

    @property
    def phase(self) -> Literal["offer", "placing", "battle", "review", "lesson"]:
        if self.unfinished:
            return "offer"
        return "lesson" if self.seat.retrying or self.seat.going_on else self.sitting.phase

    @property
    def match(self) -> Match:
        """The one on show, in any phase but placing."""
        match = self.unfinished[0].match if self.unfinished else self.sitting.match
        assert match
        return match

    @property
    def seat(self) -> Seat:
        return self.sitting.seats["player"]

    @property
    def layout(self) -> Layout | None:
        """The player's, if there is a legal one."""
        if self.phase == "placing":
            return placed(self.seat.placing, self.sitting.rules).value_or(None)
        return None if self.match.alone else self.match.layout

    @property
    def target(self) -> Match:
        """The match at whose map the cursor aims."""
        return aimed_at(self.sitting, "player") or self.match

    @property
    def suggested(self) -> str | None:
        """The next level, until it is chosen."""
        level = next_level(self.record)
        if not level or (self.no_solver and LEVELS[level].needs_numba):
            return None
        levels = list(LEVELS)
        return level if levels.index(level) == levels.index(self.sitting.level) + 1 else None

    @property
    def seen(self) -> tuple[Layout, ...]:
        """The past layouts that the next match may use."""
        return self.memory if self.remembers and not self.seeded else ()


def act(terminal: Terminal, action: Action) -> Terminal:
    """The sitting's update. A refusal becomes the note."""
    updated = update(terminal.sitting, "player", action, terminal.seed)
    if isinstance(updated, Failure):
        return replace(terminal, note=Note(problem=updated.failure()))
    return replace(terminal, sitting=updated.unwrap())


def new_game(terminal: Terminal, layout: Layout | None) -> Terminal:
    """Straight to the battle with this layout; to placing with none, or one that is forbidden."""
    level = terminal.sitting.level
    rules = terminal.sitting.rules
    empty = Sitting(level=level, rules=rules)
    if not layout:
        return replace(terminal, sitting=seated(empty, terminal.seed))
    if too_close(rules, layout.ships):
        return replace(terminal, sitting=replace(empty, seats={"player": Seat(placing_of(layout))}))
    return enter(terminal, new_match(layout, level, terminal.seed, terminal.seen, rules))


def start(terminal: Terminal) -> Terminal:
    """Into battle with the ships as they lie."""
    sitting = terminal.sitting
    if clashing(terminal.seat.placing, sitting.rules):
        return terminal  # the screen already says why
    if terminal.no_solver and LEVELS[sitting.level].needs_numba:
        return replace(terminal, note=Note(problem=terminal.no_solver))
    begun = act(replace(terminal, sitting=replace(sitting, seen=terminal.seen)), Ready())
    return enter(begun, begun.match)


def enter(terminal: Terminal, match: Match) -> Terminal:
    """Into a match, new or saved. Its seed gives the next, so one seed repeats a whole evening."""
    sitting = sitting_of(match)
    seed = Random(f"rematch {match.seed}").getrandbits(32)
    if match.day:  # it changes nothing about the next game
        pars = (game.par for game in terminal.record if game.day == match.day)
        chosen = terminal.sitting
        sitting = replace(sitting, level=chosen.level, rules=chosen.rules, par=first_true(pars))
        seed = terminal.seed
    return replace(
        terminal,
        sitting=sitting,
        seed=seed,
        unfinished=(),
        cursor=match.player_shots[-1].cell if match.player_shots else _CENTRE,
        queued=(),
        typed="",
        warning=None,
    )


def rematch(terminal: Terminal) -> Terminal:
    """To placing the same layout, unless the computer has learnt it and would hardly miss.

    The day's board starts again, as practice.
    """
    if terminal.match.day:
        return enter(terminal, daily_match(terminal.match.day, practice=True))
    if LEVELS[terminal.sitting.level].learns and terminal.layout in terminal.seen:
        why = Note(N_("You have a new fleet, as the expert remembers the last one."))
        return replace(act(terminal, Rematch()), note=why)
    return act(terminal, Rematch(same_ships=True))


def choose(terminal: Terminal, cell: Cell) -> Terminal:
    """The cell joins the shots in line. Under `salvo`, one that is there already leaves them."""
    if cell in BOARD:
        terminal = replace(terminal, cursor=cell)
    if terminal.phase == "lesson":
        return act(terminal, Fire((cell,)))
    if problem := refusal(terminal.match, "player", cell):
        return replace(terminal, note=Note(problem=problem))
    queued = terminal.queued
    if cell not in queued:
        queued = (*queued, cell)
    elif Rule.SALVO in terminal.match.rules:
        queued = tuple(other for other in queued if other != cell)
    return going_on(replace(terminal, queued=queued))


def going_on(terminal: Terminal) -> Terminal:
    """The shots in line are fired while it is the player's turn, and a hint takes the cursor."""
    if terminal.phase != "battle":
        return terminal
    match = terminal.match
    open_cells = match.open_cells("player")
    queued = tuple(cell for cell in terminal.queued if cell in open_cells)
    due = match.due("player")
    if match.turn == "player" and len(queued) >= due:
        return going_on(act(replace(terminal, queued=queued[due:]), Fire(queued[:due])))
    terminal = replace(terminal, queued=queued)
    return replace(terminal, cursor=hinted_cell(terminal) or terminal.cursor)


def hinted_cell(terminal: Terminal) -> Cell | None:
    """The likeliest cell that is not yet in line, so that a hint leads through a whole salvo."""
    advice = advice_for(terminal.sitting, "player")
    if not advice or not terminal.seat.hint:
        return None
    likeliest = advice.likeliest(len(terminal.queued) + 1)
    return next((cell for cell in likeliest if cell not in terminal.queued), None)
