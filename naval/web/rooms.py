"""A room: a sitting, who has each of its seats, and which action a page's post stands for.

The host's side is "player", and the friend's or the computer's is "enemy".

>>> room = new_room("link", NO_RULES, level="easy")
>>> room = joined(room, "browser", Player("Ana", "ticket"), seed=1)
>>> room = act(room, "player", Post("ready", "0.0"), seed=2).unwrap()
>>> shot = Post("fire", "0.0", {"cell": ["B5"]})
>>> room = act(room, "player", shot, seed=3).unwrap()
>>> act(room, "player", shot, seed=4).failure().kind
'not_now'
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, collect
from escuadra_io.words import N_
from naval.board import Cell
from naval.edge.reading import parse_cell_name
from naval.game import Side
from naval.sitting import flow
from naval.sitting.daily import as_of
from naval.sitting.flow import Action, Sitting
from naval.sitting.match import SIDES, Match, steps_of
from naval.sitting.placing import Placing, drag, grab, rotate, tap
from naval.sitting.rules import NO_RULES, Rules

LONGEST_NAME = 24

_NOT_NOW = Failure(Problem.of("not_now", N_("the game has moved on, so this was not done")))
_LOOKING_BACK = ("step", "retry", "fire", "back")  # the verbs that then change nothing stored
_BUTTONS: dict[str, Action] = {
    "shuffle": flow.Shuffle(),
    "ready": flow.Ready(),
    "rearrange": flow.Rearrange(),
    "hint": flow.Hint(),
    "resign": flow.Resign(),
    "retry": flow.Retry(),
    "go-on": flow.GoOn(),
    "back": flow.Back(),
    "rematch": flow.Rematch(),
}


class Player(NamedTuple):
    name: str
    ticket: str  # a secret that belongs to the seat, whichever browser has it


@dataclass(frozen=True)
class Room:
    link: str
    sitting: Sitting
    players: Mapping[Side, Player] = field(default_factory=dict)
    browsers: Mapping[str, Side] = field(default_factory=dict)  # by a digest of their cookie
    first_kept: int = 1  # of its matches; version 1 of the database kept only the latest
    past: bool = False  # whether this is only a look back at one of them

    @property
    def number(self) -> int:
        """Of its match, from 1."""
        return len(self.sitting.winners) + 1

    @property
    def path(self) -> str:
        return f"/g/{self.link}/{self.number}" if self.past else f"/g/{self.link}"

    def moment(self, side: Side) -> str:
        """The match, and how many shots this side has fired in it. Only a later one is new."""
        match = self.sitting.match
        fired = len(match.shots_by(side)) if match else 0
        moment = f"{len(self.sitting.winners)}.{fired}"
        if alone := flow.aimed_at(self.sitting, side):
            moment += f".{len(alone.shots)}.{int(bool(self.sitting.seats[side].choice))}"
        return moment


class Post(NamedTuple):
    """What a page sends, with the moment that it was showing."""

    verb: str
    moment: str
    fields: Mapping[str, Sequence[str]] = {}


def new_room(link: str, rules: Rules = NO_RULES, level: str = "") -> Room:
    """With no level, it is for two friends."""
    return Room(link, Sitting(rules=rules, level=level, swaps=True))


def daily_room(link: str, match: Match, browser: str, player: Player) -> Room:
    """For one try at the day's board."""
    return Room(link, flow.sitting_of(match), {"player": player}, {browser: "player"})


def room_as_of(room: Room, now: datetime) -> Room:
    """In which a try that has outlived its day is practice."""
    match = room.sitting.match
    return replace(room, sitting=replace(room.sitting, match=match and as_of(match, now)))


def joined(room: Room, browser: str, player: Player, seed: int) -> Room:
    """The room with this person in its free seat, unless they have one or there is none."""
    if room.sitting.full or browser in room.browsers:
        return room
    side = SIDES[len(room.players)]
    return replace(
        room,
        sitting=flow.seated(room.sitting, seed),
        players={**room.players, side: player},
        browsers={**room.browsers, browser: side},
    )


def moved(room: Room, browser: str, side: Side) -> Result[Room, Problem]:
    """The room with one more browser in that seat. None gives up a seat that it has."""
    if room.browsers.get(browser, side) != side:
        why = N_("this browser has the other seat of the game; open the link in a private window")
        return Failure(Problem.of("other_seat", why))
    return Success(replace(room, browsers={**room.browsers, browser: side}))


def looking_back(room: Room, number: int, match: Match) -> Room:
    """The room as it was when one of its matches ended. All that it allows is the review."""
    sitting = replace(flow.sitting_of(match), winners=room.sitting.winners[: number - 1])
    for side in sitting.seats:
        sitting = flow.update(sitting, side, flow.Step(None), seed=0).unwrap()  # it shows the fleet
    return replace(room, sitting=sitting, past=True)


def act(room: Room, side: Side, post: Post, seed: int) -> Result[Room, Problem]:
    """The room after a post. One that is repeated, or comes from an old page, is refused.

    The seed is fresh and secret, for whatever the action has to draw.
    """
    if post.moment != room.moment(side) or (room.past and post.verb not in _LOOKING_BACK):
        return _NOT_NOW
    return (
        _action(post, room.sitting, side)
        .bind(lambda action: flow.update(room.sitting, side, action, seed))
        .map(lambda sitting: replace(room, sitting=sitting))
    )


def _action(post: Post, sitting: Sitting, side: Side) -> Result[Action, Problem]:
    placing = sitting.seats[side].placing
    match post.verb, post.fields.get("to"):
        case "place", _:
            cells = _cells(post, "from", "to")
            return cells.map(lambda cells: flow.Arrange(_arranged(placing, cells)))
        case "rotate", _:
            return Success(flow.Arrange(rotate(placing)))
        case "fire", _:
            return _cells(post, "cell").map(lambda cells: flow.Fire(tuple(cells)))
        case "step", ["next" | "previous" as way] if sitting.match:
            step = sitting.seats[side].step or steps_of(sitting.match) + 1
            return Success(flow.Step(step + 1 if way == "next" else max(step - 1, 1)))
        case "step", [number] if number.isdecimal():
            return Success(flow.Step(max(int(number), 1)))
        case verb, _ if verb in _BUTTONS:
            return Success(_BUTTONS[verb])
    return _NOT_NOW


def _arranged(placing: Placing, cells: Sequence[Cell]) -> Placing:
    """Two cells are a drag, and one is a tap."""
    match cells:
        case [start, end]:
            return drag(grab(placing, start), end)
        case [cell]:
            return tap(placing, cell)
    return placing


def _cells(post: Post, *names: str) -> Result[Sequence[Cell], Problem]:
    return collect(parse_cell_name(text) for name in names for text in post.fields.get(name, ()))
