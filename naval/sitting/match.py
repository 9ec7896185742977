"""A game with both layouts, under any house rules: the one turn that every front end calls.

It is a fold over its shots, as in naval/game.py, and with no rules it is that very game. Either
side may be a person; where the enemy is the built-in opponent, `enemy_fires` takes its shots.

>>> from naval.sitting.rules import rules_named
>>> match = new_match(hide("easy", 0), "easy", seed=1, rules=rules_named("salvo").unwrap())
>>> match = fire(match, "player", CELLS[:5]).map(enemy_fires).unwrap()
>>> [(side, len(shots)) for side, shots in match.turns]
[('player', 5), ('enemy', 5)]
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeVar

from returns.result import Failure, Result, Success
from toolz import iterate, last

from escuadra_io.problems import or_raise
from escuadra_io.words import N_, _
from naval.board import CELLS, LENGTHS, Cell, Ship, Shot, Shots, sinkings
from naval.game import Game, Side, Turn
from naval.layout import Layout
from naval.opponent import unfold
from naval.players.hiders import HIDERS
from naval.players.levels import LEVELS, hide
from naval.players.salvos import next_shots
from naval.players.shooters import REMEMBERED, SHOOTERS, Shooter
from naval.referee import IllegalShot, aim, answer, too_late
from naval.sitting.rules import (
    NO_RULES,
    Rule,
    Rules,
    fires_again,
    in_order,
    marked_water,
    prior_under,
    rules_named,
    salvo_size,
    wrecks_shown,
)

T = TypeVar("T")
SIDES: tuple[Side, Side] = ("player", "enemy")
OTHER: dict[Side, Side] = {"player": "enemy", "enemy": "player"}


@dataclass(frozen=True, repr=False)
class Match:
    """Both layouts and every shot, which is all that a save holds."""

    layout: Layout  # the player's
    enemy: Layout
    rules: Rules = NO_RULES
    turns: tuple[Turn, ...] = ()  # the sides alternate, so a turn has all its side's shots in a row
    resigned: Side | None = None

    # Of a match against the built-in opponent
    level: str = ""
    seed: int = 0
    seen: tuple[Layout, ...] = ()  # the player's earlier layouts, the oldest first
    hinted: bool = False  # whether the player has asked for a hint

    first: Side = "player"  # who opens; only a rematch in the browser changes it

    @property
    def shots(self) -> Shots:
        """Those of both sides, in the order fired."""
        return tuple(shot for turn in self.turns for shot in turn.shots)

    @cached_property
    def player_shots(self) -> Shots:
        return tuple(shot for side, shots in self.turns if side == "player" for shot in shots)

    @cached_property
    def enemy_shots(self) -> Shots:
        return tuple(shot for side, shots in self.turns if side == "enemy" for shot in shots)

    @property
    def game(self) -> Game:
        """The match as the exercise has it, which holds only if there are no rules."""
        return Game(self.layout, self.shots)

    @cached_property
    def turn(self) -> Side:
        """Who fires next."""
        if not self.turns:
            return self.first
        side, shots = self.turns[-1]
        return side if self._mid_salvo or fires_again(self.rules, shots[-1]) else OTHER[side]

    @cached_property
    def winner(self) -> Side | None:
        """A salvo is fired whole, even if its first shot sinks the last ship."""
        beaten = (side for side in SIDES if side == self.resigned or not self.afloat(side))
        loser = next(beaten, None)
        return OTHER[loser] if loser and not self._mid_salvo else None

    @property
    def awaits_reply(self) -> bool:
        """Whether the built-in opponent is to fire."""
        return bool(self.level) and not self.winner and self.turn == "enemy"

    def layout_of(self, side: Side) -> Layout:
        return self.layout if side == "player" else self.enemy

    def shots_by(self, side: Side) -> Shots:
        return self.player_shots if side == "player" else self.enemy_shots

    def afloat(self, side: Side) -> int:
        """How many of this side's own ships are left."""
        return len(LENGTHS) - sinkings(self.shots_by(OTHER[side]))

    def due(self, side: Side) -> int:
        """How many cells this side chooses at once: one, or its next salvo."""
        return salvo_size(self.rules, self.afloat(side), len(CELLS) - len(self.shots_by(side)))

    def wrecks(self, side: Side) -> tuple[Ship, ...]:
        """The ships that this side has sunk, if the rules show them."""
        return wrecks_shown(self.rules, self.layout_of(OTHER[side]), self.shots_by(side))

    def water(self, side: Side) -> frozenset[Cell]:
        """The cells that the rules have marked for this side as holding no ship."""
        return marked_water(self.rules, self.wrecks(side))

    def __repr__(self) -> str:
        rules = ", ".join(in_order(self.rules)) or "no rules"
        standing = f"the {self.winner} wins" if self.winner else f"the {self.turn} fires next"
        return f"<Match under {rules}: {standing}, after {len(self.turns)} turns>"

    @property
    def _mid_salvo(self) -> bool:
        if not self.turns:
            return False
        side, shots = self.turns[-1]
        untried = len(CELLS) - len(self.shots_by(side)) + len(shots)  # when the turn began
        return len(shots) < salvo_size(self.rules, self.afloat(side), untried)


Refereed = Result[Match, IllegalShot]


def fire(match: Match, side: Side, cells: Sequence[Cell]) -> Refereed:
    """A side fires at one cell or, under `salvo`, at all that are due. A refusal costs nothing."""
    if not match.winner and side != match.turn:
        return Failure(IllegalShot.of("out_of_turn", N_("it is the other side's turn")))
    if not match.winner and len(cells) != match.due(side):
        why = N_("the shots of this turn must be {due}, not {given}")
        return Failure(IllegalShot.of("salvo_size", why, due=match.due(side), given=len(cells)))
    return _fold(_shoot, match, cells)


def resign(match: Match, side: Side) -> Match:
    """The other side wins, unless the match was already over."""
    return match if match.winner else replace(match, resigned=side)


def result_of(game: Game | Match) -> str:
    """How a game that was played out ended, as the player is told."""
    if game.winner == "player":
        won = _("You win! You sank the enemy fleet in {turn} shots.")
        return won.format(turn=len(game.player_shots))
    lost = _("You lose: the opponent sank your fleet in {turn} shots.")
    return lost.format(turn=len(game.enemy_shots))


def replayed(match: Match, shots: Iterable[Shot]) -> Refereed:
    """The fold over stored shots. Each must be legal and truly answered, and each salvo whole."""

    def step(before: Match, shot: Shot) -> Refereed:
        return _shoot(before, shot.cell).bind(partial(_agrees, shot))

    return _fold(step, match, shots).bind(_whole)


def _fold(step: Callable[[Match, T], Refereed], match: Match, items: Iterable[T]) -> Refereed:
    start: Refereed = Success(match)
    return reduce(lambda so_far, item: so_far.bind(lambda now: step(now, item)), items, start)


def _shoot(match: Match, cell: Cell) -> Refereed:
    """One step of the fold. Whose shot it is follows from those before it."""
    if match.winner:
        return Failure(too_late(cell))
    side = match.turn
    earlier = match.shots_by(side)

    def landed(cell: Cell) -> Match:
        shot = answer(match.layout_of(OTHER[side]), earlier, cell)
        if match.turns and match.turns[-1].side == side:
            *before, going_on = match.turns
            return replace(match, turns=(*before, Turn(side, (*going_on.shots, shot))))
        return replace(match, turns=(*match.turns, Turn(side, (shot,))))

    return aim(earlier, cell).map(landed)


def _agrees(shot: Shot, match: Match) -> Refereed:
    if match.turns[-1].shots[-1] == shot:
        return Success(match)
    why = N_("the outcome of {shot} does not agree with the ships")
    return Failure(IllegalShot.of("wrong_answer", why, shot=shot))


def _whole(match: Match) -> Refereed:
    if match._mid_salvo:
        return Failure(IllegalShot.of("salvo_size", N_("the last salvo is not whole")))
    return Success(match)


class Position(NamedTuple):
    """What one side knows of the other's layout, as the solver is asked about it."""

    shots: Shots
    prior: str
    wrecks: tuple[Ship, ...] = ()  # the ships sunk, where a rule shows them
    salvos: tuple[int, ...] = ()  # the size of each, under that rule

    @property
    def steps(self) -> int:
        """How many times the side has chosen: a shot or, under that rule, a salvo."""
        return len(self.salvos or self.shots)

    def step_of(self, number: int) -> int:
        """The step that has the shot with this number. Both count from 1."""
        return bisect_left(list(accumulate(self.salvos)), number) + 1 if self.salvos else number

    def after(self, steps: int) -> "Position":
        """What was known after the first few."""
        salvos = self.salvos[:steps]
        shots = self.shots[: sum(salvos) if salvos else steps]
        fired = {shot.cell for shot in shots}
        return Position(shots, self.prior, tuple(filter(fired.issuperset, self.wrecks)), salvos)


def position(match: Match, side: Side = "player") -> Position:
    """What a side knows. How a person hides is unknown, so all their legal layouts count alike."""
    prior = LEVELS[match.level].hider if match.level and side == "player" else "uniform"
    salvos = tuple(len(turn.shots) for turn in match.turns if turn.side == side)
    return Position(
        shots=match.shots_by(side),
        prior=prior_under(match.rules, prior),
        wrecks=match.wrecks(side),
        salvos=salvos if Rule.SALVO in match.rules else (),
    )


def steps_of(match: Match) -> int:
    """How many steps its review has: those of the side that chose more often."""
    return max(position(match, side).steps for side in SIDES)


# The built-in opponent


def new_match(
    layout: Layout, level: str, seed: int, seen: Iterable[Layout] = (), rules: Rules = NO_RULES
) -> Match:
    """A game about to start. A level that learns keeps the latest of the layouts `seen`."""
    known = tuple(seen)[-REMEMBERED:] if LEVELS[level].learns else ()
    enemy = hide(level, seed, Rule.APART in rules)
    return Match(layout, enemy, rules, level=level, seed=seed, seen=known)


def enemy_fires(match: Match) -> Match:
    """The opponent's shot or salvo, if it is due. Under `again` it may then be due another."""
    if not match.awaits_reply:
        return match
    shooter = LEVELS[match.level].shooter_after(match.seen)
    # A new generator for each shot leaves no hidden state for a saved game to lose.
    rng = Random(f"shot {len(match.enemy_shots)} {match.seed}")
    return fire(match, "enemy", _chosen(match, shooter, rng)).unwrap()


def duel(
    player: Shooter | str, enemy: Shooter | str, seed: int = 0, rules: str | Iterable[str] = ()
) -> Game | Match:
    """A whole game between two shooters, or names of shooters, on uniformly drawn layouts.

    The player fires first. `rules` names house rules: named, apart, again or salvo. The result has
    `winner`, `layout`, `player_shots`, `enemy_shots` and `turns`, each a (side, shots); with no
    rules it is a `Game`. An unknown name or an illegal shot raises ValueError.

    >>> duel("density", "random", seed=1).winner
    'player'
    >>> match = duel("density", "random", seed=1, rules=["salvo"])
    >>> match
    <Match under salvo: the player wins, after ... turns>
    >>> side, shots = match.turns[0]
    >>> side, len(shots)
    ('player', 5)
    """
    house = or_raise(rules_named(rules or ()), ValueError)
    shooters = {"player": _shooter(player), "enemy": _shooter(enemy)}
    # Each side has a generator of its own, which tells it nothing about the layouts.
    rngs = {side: Random(f"{side} {seed}") for side in SIDES}
    draw = partial(HIDERS[prior_under(house)], Random(seed))
    start = Match(draw(), draw(), house)

    def next_shot(game: Game) -> Shot:
        side = game.turn
        earlier = game.player_shots if side == "player" else game.enemy_shots
        return answer(start.layout_of(OTHER[side]), earlier, shooters[side](earlier, rngs[side]))

    def next_turn(match: Match) -> Refereed:
        side = match.turn
        return fire(match, side, _chosen(match, shooters[side], rngs[side]))

    end: Result[Game | Match, IllegalShot]
    if start.rules:
        first: Refereed = Success(start)
        scan = iterate(lambda so_far: so_far.bind(next_turn), first)
        end = next(each for each in scan if isinstance(each, Failure) or each.unwrap().winner)
    else:  # the exercise's own game, in which the enemy may waste a turn on a repeat
        end = last(unfold(start.game, next_shot))
    if isinstance(end, Failure):
        raise ValueError(f"a shooter broke the rules: {end.failure()!r}")
    return end.unwrap()


def _chosen(match: Match, shooter: Shooter, rng: Random) -> Sequence[Cell]:
    """The shooter is given what a person in the seat would know, and never the other layout."""
    side = match.turn
    spaced = Rule.APART in match.rules
    known = position(match, side)
    return next_shots(shooter, known.shots, rng, match.due(side), spaced, known.wrecks)


def _shooter(shooter: Shooter | str) -> Shooter:
    if not isinstance(shooter, str):
        return shooter
    if shooter not in SHOOTERS:
        raise ValueError(f"no shooter is called {shooter!r}; there are {', '.join(SHOOTERS)}")
    return SHOOTERS[shooter]
