"""A room: two seats, one match after another, and the score. The turns are naval/sitting/'s.

The host's side is "player", and the friend's or the computer's is "enemy".

>>> room = seated(Room("link", NO_RULES, level="easy"), key="secret", name="Ana", seed=1)
>>> room = act(room, "player", Action("ready", "0.0"), seed=2).unwrap()
>>> shot = Action("fire", "0.0", {"cell": ["B5"]})
>>> room = act(room, "player", shot, seed=3).unwrap()
>>> act(room, "player", shot, seed=4).failure().kind
'stale'
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, collect
from escuadra_io.words import N_
from naval.board import Cell
from naval.edge.reading import parse_cell_name
from naval.game import Side
from naval.layout import Layout
from naval.sitting.match import SIDES, Match, fire, new_match, resign
from naval.sitting.placing import Placing, drag, grab, placed, rotate, shuffled, tap
from naval.sitting.rules import NO_RULES, Rules

LONGEST_NAME = 24


@dataclass(frozen=True)
class Player:
    key: str  # a digest of the secret in their cookie
    name: str
    placing: Placing
    ready: bool = False
    again: bool = False  # whether they want a rematch

    # What they are looking at, which is not stored
    hint: bool = False
    step: int | None = None  # of the review, from 1; None is the end


@dataclass(frozen=True)
class Room:
    link: str
    rules: Rules = NO_RULES
    level: str = ""  # the computer's; none against a friend
    players: Mapping[Side, Player] = field(default_factory=dict)
    match: Match | None = None  # None while the ships are placed
    winners: tuple[Side, ...] = ()  # of the earlier matches
    seen: tuple[Layout, ...] = ()  # the host's earlier layouts, for a level that learns

    @property
    def full(self) -> bool:
        return len(self.players) == (1 if self.level else 2)

    @property
    def first(self) -> Side:
        """Who opens this match."""
        return SIDES[len(self.winners) % 2]

    def side_of(self, key: str) -> Side | None:
        return next((side for side, player in self.players.items() if player.key == key), None)

    def wins(self, side: Side) -> int:
        return [*self.winners, self.match and self.match.winner].count(side)

    def moment(self, side: Side) -> str:
        """The match, and how many shots this side has fired in it. Only a later one is new."""
        fired = len(self.match.shots_by(side)) if self.match else 0
        return f"{len(self.winners)}.{fired}"


class Action(NamedTuple):
    """What a page posts, with the moment that it was showing."""

    verb: str
    moment: str
    fields: Mapping[str, Sequence[str]] = {}


Changed = Result[Room, Problem]

_STALE = Failure(Problem.of("stale", N_("the game has moved on, so this was not done")))


def seated(room: Room, key: str, name: str, seed: int) -> Room:
    """The room with this person in its free seat, unless they have one or there is none."""
    if room.full or room.side_of(key):
        return room
    player = Player(key, name, shuffled(seed, rules=room.rules))
    return replace(room, players={**room.players, SIDES[len(room.players)]: player})


def act(room: Room, side: Side, action: Action, seed: int) -> Changed:
    """The room after an action. One that is repeated, or comes from an old page, is `stale`.

    The seed is fresh and secret, for whatever the action has to draw.
    """
    if action.moment != room.moment(side):
        return _STALE
    if not room.match:
        return _while_placing(room, side, action, seed)
    if not room.match.winner:
        return _in_battle(room, room.match, side, action)
    return _afterwards(room, room.match, side, action, seed)


def _while_placing(room: Room, side: Side, action: Action, seed: int) -> Changed:
    player = room.players[side]

    def arranged(placing: Placing) -> Room:
        return _with(room, side, replace(player, placing=placing))

    match action.verb, player.ready:
        case "place", False:
            return _cells(action, "from", "to").map(partial(_moved, player.placing)).map(arranged)
        case "rotate", False:
            return Success(arranged(rotate(player.placing)))
        case "shuffle", False:
            return Success(arranged(shuffled(seed, rules=room.rules)))
        case "ready", False:
            ready = _with(room, side, replace(player, ready=True))
            return placed(player.placing, room.rules).map(lambda layout: _begun(ready, seed))
        case "rearrange", True:
            return Success(_with(room, side, replace(player, ready=False)))
    return _STALE


def _moved(placing: Placing, cells: Sequence[Cell]) -> Placing:
    """Two cells are a drag, and one is a tap."""
    match cells:
        case [start, end]:
            return drag(grab(placing, start), end)
        case [cell]:
            return tap(placing, cell)
    return placing


def _begun(room: Room, seed: int) -> Room:
    """The match starts once everyone is ready."""
    if not room.full or not all(player.ready for player in room.players.values()):
        return room
    layouts = [placed(player.placing).unwrap() for player in room.players.values()]
    if room.level:
        match = new_match(layouts[0], room.level, seed, room.seen, room.rules)
    else:
        match = Match(layouts[0], enemy=layouts[1], rules=room.rules)
    return replace(room, match=replace(match, first=room.first))


def _in_battle(room: Room, match: Match, side: Side, action: Action) -> Changed:
    def now(match: Match, hint: bool = False) -> Room:
        return replace(_with(room, side, replace(room.players[side], hint=hint)), match=match)

    match action.verb:
        case "fire":
            return _cells(action, "cell").bind(partial(fire, match, side)).map(now)
        case "resign":
            return Success(now(resign(match, side)))
        case "hint" if not room.level:
            return Failure(Problem.of("no_hints", N_("hints are only for playing the computer")))
        case "hint" if match.turn == side:
            return Success(now(replace(match, hinted=True), hint=True))
    return _STALE


def _afterwards(room: Room, match: Match, side: Side, action: Action, seed: int) -> Changed:
    player = room.players[side]
    match action.verb, action.fields.get("to"):
        case "step", [step] if step.isdecimal():
            return Success(_with(room, side, replace(player, step=max(int(step), 1))))
        case "rematch", _:
            return Success(_renewed(_with(room, side, replace(player, again=True)), match, seed))
    return _STALE


def _renewed(room: Room, match: Match, seed: int) -> Room:
    """Once everyone wants a rematch, each gets new ships: the old ones have been shown."""
    if not match.winner or not all(player.again for player in room.players.values()):
        return room
    players = {
        side: Player(player.key, player.name, shuffled(seed, number, room.rules))
        for number, (side, player) in enumerate(room.players.items())
    }
    seen = (*match.seen, match.layout) if room.level else ()
    winners = (*room.winners, match.winner)
    return replace(room, players=players, match=None, winners=winners, seen=seen)


def _with(room: Room, side: Side, player: Player) -> Room:
    return replace(room, players={**room.players, side: player})


def _cells(action: Action, *names: str) -> Result[Sequence[Cell], Problem]:
    return collect(parse_cell_name(text) for name in names for text in action.fields.get(name, ()))
