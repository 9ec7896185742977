"""A match: the exercise's game, with the other layout and any house rules added to it.

Its fold is `step` of naval/game.py. `fire` answers each cell from the right layout, and steps.
Either side may be a person; where the enemy is the computer, `enemy_fires` takes its shots.

>>> from naval.sitting.rules import rules_named
>>> match = new_match(hide("easy", 0), "easy", seed=1, rules=rules_named("salvo").unwrap())
>>> match = fire(match, "player", CELLS[:5]).map(enemy_fires).unwrap()
>>> [(side, len(shots)) for side, shots in match.turns]
[('player', 5), ('enemy', 5)]
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial, reduce
from itertools import accumulate, compress, groupby
from operator import itemgetter
from random import Random
from typing import NamedTuple

from returns.result import Failure, Result, Success

from escuadra_io.problems import or_raise
from escuadra_io.words import N_
from naval.board import CELLS, LENGTHS, Cell, Ship, Shots, sinkings, unfired
from naval.game import Game, Side, Turn, step
from naval.layout import Layout
from naval.players.hiders import HIDERS
from naval.players.levels import LEVELS, hide, shooter_name
from naval.players.salvos import next_shots
from naval.players.shooters import REMEMBERED, SHOOTERS, Shooter
from naval.referee import IllegalShot, answer, shot_fault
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

SIDES: tuple[Side, Side] = ("player", "enemy")
OTHER: dict[Side, Side] = {"player": "enemy", "enemy": "player"}
NO_SHIPS = Layout(())  # the layout of a player who fires alone


@dataclass(frozen=True, kw_only=True, repr=False)
class Match(Game):
    """Both layouts and every shot, which is all that a save holds. `layout` is the player's."""

    enemy: Layout
    rules: Rules = NO_RULES
    first: Side = "player"  # who opens
    sides: tuple[Side, ...] = ()  # whose each shot is, as under the rules they need not alternate
    resigned: Side | None = None
    overtime: Shots = ()  # what the loser fired afterwards, which changes no result

    # Of a try at the day's board
    day: date | None = None
    practice: bool = False  # whether it does not count

    # Of a match against the computer
    level: str = ""
    seed: int = 0
    seen: tuple[Layout, ...] = ()  # the player's earlier layouts, the oldest first
    hinted: bool = False  # whether the player has been shown the odds

    @cached_property
    def player_shots(self) -> Shots:
        return tuple(compress(self.shots, (side == "player" for side in self.sides)))

    @cached_property
    def enemy_shots(self) -> Shots:
        return tuple(compress(self.shots, (side == "enemy" for side in self.sides)))

    @property
    def alone(self) -> bool:
        """Whether nobody fires back."""
        return self.layout == NO_SHIPS

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        if self.alone:
            return tuple(Turn("player", (shot,)) for shot in self.shots)
        runs = groupby(zip(self.sides, self.shots, strict=True), key=itemgetter(0))
        return tuple(Turn(side, tuple(map(itemgetter(1), run))) for side, run in runs)

    @property
    def in_the_air(self) -> bool:
        """Whether `fire` has yet to land some of its shots."""
        return len(self.sides) > len(self.shots)

    @property
    def turn(self) -> Side:
        """Who fires next."""
        if not self.sides or self.alone:
            return self.first
        side = self.sides[-1]
        return side if self.in_the_air or fires_again(self.rules, self.shots[-1]) else OTHER[side]

    @cached_property
    def winner(self) -> Side | None:
        """A salvo lands whole, even if its first shot sinks the last ship."""
        if self.in_the_air:
            return None
        beaten = (side for side in SIDES if side == self.resigned or not self.afloat(side))
        return next(map(OTHER.get, beaten), None)

    @property
    def awaits_reply(self) -> bool:
        """Whether the computer is to fire."""
        return bool(self.level) and not self.winner and self.turn == "enemy"

    def layout_of(self, side: Side) -> Layout:
        return self.layout if side == "player" else self.enemy

    def shots_by(self, side: Side) -> Shots:
        return self.player_shots if side == "player" else self.enemy_shots

    def afloat(self, side: Side) -> int:
        """How many of this side's own ships are left."""
        return len(LENGTHS) - sinkings(self.shots_by(OTHER[side]))

    def wrecks(self, side: Side) -> tuple[Ship, ...]:
        """The ships that this side has sunk, if the rules show them."""
        return wrecks_shown(self.rules, self.layout_of(OTHER[side]), self.shots_by(side))

    def water(self, side: Side) -> frozenset[Cell]:
        """The cells that the rules have marked for this side as holding no ship."""
        return marked_water(self.rules, self.wrecks(side))

    def open_cells(self, side: Side) -> list[Cell]:
        """Those that this side may choose: neither fired at, nor marked as water."""
        water = self.water(side)
        return [cell for cell in unfired(self.shots_by(side)) if cell not in water]

    def due(self, side: Side) -> int:
        """How many cells this side chooses at once: one, or its next salvo."""
        return salvo_size(self.rules, self.afloat(side), len(self.open_cells(side)))

    def __repr__(self) -> str:
        rules = ", ".join(in_order(self.rules)) or "no rules"
        standing = f"the {self.winner} wins" if self.winner else f"the {self.turn} fires next"
        return f"<Match under {rules}: {standing}, after {len(self.turns)} turns>"


Refereed = Result[Match, IllegalShot]


def fire(match: Match, side: Side, cells: Sequence[Cell]) -> Refereed:
    """A side fires at one cell or, under `salvo`, at all that are due. A refusal costs nothing."""
    if match.winner:
        return Failure(IllegalShot.of("game_over", N_("the game is over")))
    if side != match.turn:
        return Failure(IllegalShot.of("out_of_turn", N_("it is the other side's turn")))
    if len(cells) != _full_salvo(match) and sorted(cells) != match.open_cells(side):
        why = N_("the shots of this turn must be {due}, not {given}")
        return Failure(IllegalShot.of("salvo_size", why, due=match.due(side), given=len(cells)))
    fired = [shot.cell for shot in match.shots_by(side)]
    for number, cell in enumerate(cells):
        if fault := shot_fault([*fired, *cells[:number]], cell):
            return Failure(fault)
    return _landed(match, cells)


def resign(match: Match, side: Side) -> Match:
    """The other side wins, unless the match was already over."""
    return match if match.winner else replace(match, resigned=side)


def alone_after(match: Match, side: Side, shots: Shots) -> Match:
    """A match in which that side has fired these shots, and goes on alone, one shot at a time."""
    return Match(
        NO_SHIPS,
        shots,
        enemy=match.layout_of(OTHER[side]),
        rules=match.rules - {Rule.SALVO},
        sides=SIDES[:1] * len(shots),
    )


def replayed(match: Match, shots: Shots) -> Refereed:
    """A new match after these stored shots. Each must be legal, and truly answered."""
    while len(match.shots) < len(shots):
        salvo = shots[len(match.shots) :][: _full_salvo(match) or 1]
        fired = fire(match, match.turn, [shot.cell for shot in salvo])
        if isinstance(fired, Failure):
            return fired
        match = fired.unwrap()
    if match.shots != shots:
        return Failure(IllegalShot.of("wrong_answer", N_("an outcome disagrees with the ships")))
    return Success(match)


def _landed(match: Match, cells: Sequence[Cell]) -> Refereed:
    """The fold of `step` over the cells of whoever is to fire."""
    side = match.turn
    target = match.layout_of(OTHER[side])

    def after(so_far: Refereed, cell: Cell) -> Refereed:
        return so_far.bind(lambda now: step(now, answer(target, now.shots_by(side), cell)))

    start: Refereed = Success(replace(match, sides=match.sides + (side,) * len(cells)))
    return reduce(after, cells, start)


def _full_salvo(match: Match) -> int:
    """What would be due if marked water could be chosen, as it was in some stored games."""
    side = match.turn
    return salvo_size(match.rules, match.afloat(side), len(CELLS) - len(match.shots_by(side)))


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

    def before(self, number: int) -> "Position":
        """What was known when the shot with this number was chosen."""
        return self.after(self.step_of(number) - 1)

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


# The computer


def new_match(
    layout: Layout, level: str, seed: int, seen: Iterable[Layout] = (), rules: Rules = NO_RULES
) -> Match:
    """A game about to start. A level that learns keeps the latest of the layouts `seen`."""
    known = tuple(seen)[-REMEMBERED:] if LEVELS[level].learns else ()
    enemy = hide(level, seed, Rule.APART in rules)
    return Match(layout, enemy=enemy, rules=rules, level=level, seed=seed, seen=known)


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
) -> Game:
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
    match = Match(draw(), enemy=draw(), rules=house)
    while not match.winner:
        side = match.turn
        # Not `fire`: as in the exercise, the enemy may waste a shot on a repeat.
        landed = _landed(match, _chosen(match, shooters[side], rngs[side]))
        if isinstance(landed, Failure):
            raise ValueError(f"a shooter broke the rules: {landed.failure()!r}")
        match = landed.unwrap()
    return match if house else Game(match.layout, match.shots)


def _chosen(match: Match, shooter: Shooter, rng: Random) -> Sequence[Cell]:
    """The shooter is given what a person in the seat would know, and never the other layout."""
    side = match.turn
    spaced = Rule.APART in match.rules
    known = position(match, side)
    return next_shots(shooter, known.shots, rng, match.due(side), spaced, known.wrecks)


def _shooter(shooter: Shooter | str) -> Shooter:
    if not isinstance(shooter, str):
        return shooter
    name = shooter_name(shooter)
    if name not in SHOOTERS:
        raise ValueError(f"no shooter is called {shooter!r}; there are {', '.join(SHOOTERS)}")
    return SHOOTERS[name]
