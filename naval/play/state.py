"""All that the full-screen game knows, as one immutable record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from escuadra_io.problems import Problem
from naval.board import Cell, Shots
from naval.game import Side
from naval.layout import Entry, Layout
from naval.play.match import Match
from naval.solver.advice import Advice, Move


class Unfinished(NamedTuple):
    """A game that was left, and the file that has it."""

    path: str
    match: Match


@dataclass(frozen=True)
class Offer:
    """Before anything else: go on with a game that was left?"""

    games: tuple[Unfinished, ...]  # the one on show is first
    fleet: Layout | None  # for a new game instead, if the player brought one


@dataclass(frozen=True)
class Placing:
    """The fleet being arranged. Its ships stay on the board, but may overlap."""

    ships: tuple[Entry, ...]
    chosen: int = 0
    grip: int = 0  # which cell of the chosen ship the mouse holds
    shuffles: int = 0


@dataclass(frozen=True)
class Battle:
    match: Match
    cursor: Cell
    typed: str = ""
    waiting: tuple[Cell, ...] = ()  # shots ordered while the opponent thinks
    hint: bool = False  # for this shot alone
    heat: bool = False


@dataclass(frozen=True)
class Debrief:
    """A finished game, gone through turn by turn."""

    match: Match
    turn: int | None = None  # from 1; None is the end, after every shot
    moves: Mapping[Side, list[Move]] = field(default_factory=dict)  # as the solver judges them


Phase = Offer | Placing | Battle | Debrief


class Played(NamedTuple):
    """One game of the record."""

    level: str
    won: bool
    shots: int
    hinted: bool


class Position(NamedTuple):
    """A question for the solver: the odds after these shots, at a fleet hidden in this way."""

    shots: Shots
    hider: str


class Note(NamedTuple):
    """A line for the player: the name of a phrase, a problem, or both. It may be about a file."""

    phrase: str | None = None
    problem: Problem | None = None
    path: str | None = None


class Order(NamedTuple):
    """What an update cannot do itself, and leaves to storage/orders.py."""

    verb: Literal["resume", "discard", "write", "replace", "switch", "forget", "read"]
    path: str = ""


@dataclass(frozen=True)
class State:
    phase: Phase
    level: str  # of the next game
    seed: int  # of the next game
    record: tuple[Played, ...] = ()
    remembers: bool = True
    seen: tuple[Layout, ...] = ()  # the player's past fleets
    seeded: bool = False  # the player gave the seed, so past fleets must not change the game
    warm: frozenset[str] = frozenset()  # the levels for which the solver has been loaded
    compiling: bool = False  # whether loading it has meant compiling it
    no_solver: Problem | None = None  # why it cannot be loaded
    odds: Mapping[Position, Advice] = field(default_factory=dict)
    page: Literal["help", "record"] | None = None  # shown in place of the maps
    other_map: bool = False  # for a terminal with room for only one
    file_name: str | None = None  # as typed so far, while a ships file is being named
    note: Note | None = None  # until the next key
    question: Order | None = None  # what the note asks leave for
    order: Order | None = None
    leaving: Literal["quit", "interrupt"] | None = None

    @property
    def match(self) -> Match | None:
        """The game that is being played or gone through."""
        return self.phase.match if isinstance(self.phase, Battle | Debrief) else None
