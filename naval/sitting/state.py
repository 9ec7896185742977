"""All that a sitting against the built-in opponent knows, as one immutable record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from escuadra_io.problems import Problem, printable, sentence
from escuadra_io.words import _
from naval.board import Cell
from naval.game import Side
from naval.layout import Layout
from naval.sitting.match import Match, Position, position
from naval.sitting.placing import Placing
from naval.sitting.review import Review
from naval.sitting.rules import NO_RULES, Rules
from naval.solver.advice import Advice


class Stored(NamedTuple):
    """A game, and the file that has it."""

    path: str
    match: Match


@dataclass(frozen=True)
class Offer:
    """Before anything else: go on with a game that was left?"""

    games: tuple[Stored, ...]  # the one on show is first
    layout: Layout | None  # for a new game instead, if the player brought one


@dataclass(frozen=True)
class Battle:
    match: Match
    cursor: Cell
    queued: tuple[Cell, ...] = ()  # for a salvo that is not whole, or while the opponent thinks
    hint: bool = False  # for this shot or salvo alone
    heat: bool = False


@dataclass(frozen=True)
class Debrief:
    """A finished game, gone through a shot or a salvo at a time."""

    match: Match
    step: int | None = None  # from 1; None is the end, after every shot


Phase = Offer | Placing | Battle | Debrief


class Played(NamedTuple):
    """One game of the record."""

    level: str
    won: bool
    shots: int
    hinted: bool
    rules: Rules = NO_RULES
    resigned: bool = False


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


class Errand(NamedTuple):
    """Work on files, which an update leaves to the front end."""

    verb: Literal["resume", "review", "discard", "write", "replace", "switch", "forget", "read"]
    path: str = ""


@dataclass(frozen=True)
class State:
    phase: Phase
    level: str  # of the next game
    seed: int  # of the next game
    seeded: bool = False  # the player gave the seed, so past layouts must not change the game
    rules: Rules = NO_RULES  # of the next game
    lang: str = "en"
    motion: bool = True

    # What the files say
    record: tuple[Played, ...] = ()
    remembers: bool = True
    seen: tuple[Layout, ...] = ()  # the player's past layouts
    recent: tuple[Stored, ...] = ()  # finished games, the latest first

    # What the solver has said
    odds: Mapping[Position, Advice] = field(default_factory=dict)
    reviews: Mapping[Position, Review] = field(default_factory=dict)
    no_solver: Problem | None = None  # why it cannot be loaded

    # What is going on besides the phase
    record_open: bool = False
    note: Note | None = None  # until the next intention
    warning: Note | None = None  # that a game is not being kept; no intention clears it
    question: Errand | Literal["resign"] | None = None  # what the note asks leave for
    errand: Errand | None = None

    @property
    def match(self) -> Match | None:
        """The game that is being played or gone through."""
        return self.phase.match if isinstance(self.phase, Battle | Debrief) else None


def before_step(debrief: Debrief, side: Side) -> Position | None:
    """What a side knew at the step on show, if it fired in it."""
    whole = position(debrief.match, side)
    if debrief.step and debrief.step <= whole.steps:
        return whole.after(debrief.step - 1)
    return None
