"""What a screen shows, without saying how: charts, figures, and words in the language spoken.

A view is all that a front end may show, so it holds nothing of the other layout before the end.

>>> from naval.sitting.placing import shuffled
>>> shown = view(State(shuffled(seed=1), level="easy", seed=1))
>>> shown.facts, shown.body.vessels[0].name
(['easy'], 'Carrier')
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from statistics import mean
from typing import NamedTuple

from toolz import groupby

from escuadra_io.words import N_, _, ngettext
from naval.board import LENGTHS, Cell, Outcome, Ship, Shots, unfired
from naval.game import Side
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.sitting.chart import (
    Chart,
    hidden_chart,
    open_chart,
    with_odds,
    with_water,
    wreck_in_doubt,
)
from naval.sitting.match import OTHER, Match, Position, position, result_of, steps_of
from naval.sitting.placing import Placing, clashing
from naval.sitting.review import Review, comparison, on_one_scale
from naval.sitting.rules import NO_RULES, Rule, Rules, in_order, marked_water
from naval.sitting.state import Battle, Debrief, Offer, Played, State, before_step
from naval.sitting.update import hinted_cell
from naval.solver.advice import Move

Charting = Callable[[Shots, Sequence[Ship]], Chart]  # from the shots, and the wrecks shown

_SHIP_NAMES = (N_("Carrier"), N_("Battleship"), N_("Cruiser"), N_("Submarine"), N_("Destroyer"))


class Sinking(NamedTuple):
    """An event: a side's latest turn sank something."""

    text: str
    cells: frozenset[Cell]  # as far as they are known


class Waters(NamedTuple):
    """One map, and the shots that have fallen on it."""

    chart: Chart
    shots: Shots
    turns: tuple[Shots, ...] = ()
    sinking: Sinking | None = None


class Seat(NamedTuple):
    """A match as one side may see it."""

    theirs: Waters
    ours: Waters


class Status(NamedTuple):
    """A sentence on how things stand."""

    text: str = ""
    urgent: bool = False
    waiting: bool = False  # for the solver, so a front end may show its warm-up instead


class OfferView(NamedTuple):
    seat: Seat
    question: str
    games: int


class Vessel(NamedTuple):
    """One of the ships being placed."""

    name: str
    cells: Ship
    chosen: bool
    clashing: bool


class PlacingView(NamedTuple):
    chart: Chart
    vessels: list[Vessel]
    level: str
    rules: Rules
    tally: str
    memory: str


class BattleView(NamedTuple):
    seat: Seat
    cursor: Cell
    queued: tuple[Cell, ...]
    salvo: int | None  # how many cells it takes, under that rule
    status: Status
    hint: tuple[Cell, float] | None  # the likeliest cell, and its chance


class SideReview(NamedTuple):
    """One side's shots, up to the step on show."""

    waters: Waters
    review: Review | None  # of the whole game, once the solver has it
    moves: list[Move]  # those of the step on show


class DebriefView(NamedTuple):
    player: SideReview
    enemy: SideReview
    won: bool
    result: str
    step: str  # such as "Turn 3 of 40"; empty at the end
    status: Status  # who played better, or why that is not known yet


class RecordRow(NamedTuple):
    level: str
    hinted: bool
    rules: str
    wins: int
    losses: int
    mean: float | None  # the shots of a win
    best: int | None


class RecordView(NamedTuple):
    rows: list[RecordRow]
    recent: list[str]
    remembers: bool
    memory: str


Body = OfferView | PlacingView | BattleView | DebriefView | RecordView


class View(NamedTuple):
    facts: list[str]  # for a heading, the most needed first: the level, the turn, and so on
    body: Body
    note: str
    asking: bool  # whether the note wants a yes or a no
    warning: str


def view(state: State) -> View:
    """All that the player sees of this state."""
    return View(
        facts=_facts(state),
        body=_body(state),
        note=str(state.note or ""),
        asking=state.question is not None,
        warning=str(state.warning or ""),
    )


def seat_of(match: Match, side: Side = "player") -> Seat:
    """Both maps from one side of the table."""
    return Seat(waters_of(match, side, side), waters_of(match, side, OTHER[side]))


def step_of(match: Match, side: Side, step: int, odds: Mapping[Cell, float]) -> Waters:
    """The map that a side fired at in one step of a finished game, with the odds before it."""
    whole = position(match, side)
    before = whole.after(step - 1)
    shots = whole.after(step).shots
    chart = open_chart(match.layout_of(OTHER[side]), shots)
    chart = with_water(chart, marked_water(match.rules, before.wrecks))
    left = {cell: odds[cell] for cell in unfired(shots) if cell in odds}
    fired = shots[len(before.shots) :]
    return Waters(_with_latest(with_odds(chart, left), fired), shots, (fired,))


def vessels_of(placing: Placing, rules: Rules = NO_RULES) -> list[Vessel]:
    """The ships being placed, each with its name."""
    refused = clashing(placing, rules)
    return [
        Vessel(_(name), entry.ship, entry == placing.entry, entry in refused)
        for name, entry in zip(_SHIP_NAMES, placing.ships, strict=True)
    ]


def _ship_name(ship: Ship, ships: Sequence[Ship]) -> str:
    """By its length. Of two alike among `ships`, the second has a name of its own."""
    earlier = takewhile(lambda other: other != ship, ships)
    alike = sum(len(other) == len(ship) for other in earlier)
    return _(_SHIP_NAMES[LENGTHS.index(len(ship)) + alike])


def _body(state: State) -> Body:
    if state.record_open:
        return _record(state)
    match state.phase:
        case Offer() as offer:
            return _offer(offer)
        case Placing() as placing:
            return _placing(state, placing)
        case Battle() as battle:
            return _battle(state, battle)
        case Debrief() as debrief:
            return _debrief(state, debrief)


def _facts(state: State) -> list[str]:
    match = state.phase.games[0].match if isinstance(state.phase, Offer) else state.match
    if not match:
        return _setting(state.level, state.rules)
    facts = _setting(match.level, match.rules)
    if not match.winner:
        begun = bool(match.turns) and match.turns[-1].side == match.turn
        facts.append(_("turn {number}").format(number=(len(match.turns) - begun) // 2 + 1))
    if match.hinted:
        facts.append(_("with hints"))
    if match.winner:
        facts.append(_tally(state, match.level))
    elif match.seen:
        facts.append(_("fleets remembered: {count}").format(count=len(match.seen)))
    return facts


def _setting(level: str, rules: Rules) -> list[str]:
    return [LEVELS[level].title, _labels(rules)] if rules else [LEVELS[level].title]


def _labels(rules: Rules) -> str:
    return ", ".join(rule.label for rule in in_order(rules))


def _offer(offer: Offer) -> OfferView:
    count = len(offer.games)
    question = ngettext(
        "You left this game unfinished. Go on?",
        "You left {count} games unfinished. Go on with this one?",
        count,
    )
    return OfferView(seat_of(offer.games[0].match), question.format(count=count), count)


def _placing(state: State, placing: Placing) -> PlacingView:
    return PlacingView(
        chart=open_chart(Layout(tuple(entry.ship for entry in placing.ships))),
        vessels=vessels_of(placing, state.rules),
        level=state.level,
        rules=state.rules,
        tally=_tally(state, state.level),
        memory=_memory_use(state),
    )


# A map


def waters_of(match: Match, side: Side, shooting: Side, hidden: Charting = hidden_chart) -> Waters:
    """What `side` sees of the map that `shooting` fires at.

    Its own layout is open, and the other's is `hidden` until the game is over.
    """
    ours = side != shooting
    shots = match.shots_by(shooting)
    turns = tuple(turn.shots for turn in match.turns if turn.side == shooting)
    latest = turns[-1] if turns else ()
    if ours or match.winner:
        chart = open_chart(match.layout_of(OTHER[shooting]), shots)
    else:
        chart = hidden(shots, match.wrecks(shooting))
    chart = _with_latest(with_water(chart, match.water(shooting)), latest)
    # Two people must be told the same name, so theirs go by the order of sinking.
    named = chart.ships if match.level else match.wrecks(shooting) or chart.ships
    return Waters(chart, shots, turns, _sinking(named, latest, ours))


def _with_latest(chart: Chart, shots: Shots) -> Chart:
    """A turn may have several shots, and all are the latest."""
    latest = {cell: chart.squares[cell]._replace(latest=True) for cell, _outcome in shots}
    return chart._replace(squares={**chart.squares, **latest})


def _sinking(ships: Sequence[Ship], turn: Shots, ours: bool) -> Sinking | None:
    sunk = [cell for cell, outcome in turn if outcome == Outcome.SUNK]
    if not sunk:
        return None
    wrecks = [ship for ship in ships if not set(ship).isdisjoint(sunk)]
    cells = frozenset(sunk).union(*wrecks)
    if len(wrecks) == 1:
        told = _("Your {ship} is sunk!") if ours else _("You sank the {ship}!")
        return Sinking(told.format(ship=_ship_name(wrecks[0], ships)), cells)
    if ours:
        return Sinking(_("{count} of your ships are sunk!").format(count=len(sunk)), cells)
    told = ngettext("You sank a ship!", "You sank {count} ships!", len(sunk))
    return Sinking(told.format(count=len(sunk)), cells)


# The battle


def _battle(state: State, battle: Battle) -> BattleView:
    match = battle.match
    seat = seat_of(match)
    if battle.heat:
        heated = with_odds(seat.theirs.chart, _heat(state, position(match)))
        seat = seat._replace(theirs=seat.theirs._replace(chart=heated))
    advice = state.odds.get(position(match))
    best = hinted_cell(battle, advice) if advice and battle.hint else None
    return BattleView(
        seat=seat,
        cursor=battle.cursor,
        queued=battle.queued,
        salvo=match.due("player") if Rule.SALVO in match.rules else None,
        status=_battle_status(state, battle, seat.theirs),
        hint=(best, advice.odds[best]) if advice and best else None,
    )


def _heat(state: State, now: Position) -> dict[Cell, float]:
    """Until the new odds come, those of the step before stay, or the map would blink."""
    advice = state.odds.get(now) or state.odds.get(now.after(now.steps - 1))
    return {cell: advice.odds[cell] for cell in unfired(now.shots)} if advice else {}


def _battle_status(state: State, battle: Battle, theirs: Waters) -> Status:
    """What the player is waiting for; before the first shot, what is remembered."""
    match = battle.match
    replying = match.turn == "enemy"
    if replying and state.no_solver and LEVELS[match.level].needs_numba:
        stuck = _("This level needs numba, which did not load. Quit, and use --level medium.")
        return Status(stuck, urgent=True)
    if replying:
        return Status(_("Thinking..."), waiting=True)
    if (battle.hint or battle.heat) and position(match) not in state.odds:
        return _waiting_for_odds(state, _("Thinking..."))
    if _in_doubt(theirs):
        why = _(
            "Ships may touch, so an x by the wreck may be another ship's. It turns X once that is "
            "ruled out. With the house rule 'named', each sunk ship is shown."
        )
        return Status(why, urgent=True)
    if match.shots:
        return Status()
    if match.layout in match.seen:
        known = _("The expert already knows this fleet. T turns off or erases its memory.")
        return Status(known, urgent=True)
    return Status(_memory_use(state))


def _in_doubt(waters: Waters) -> bool:
    """Whether a ship that the latest turn sank is not yet shown as sunk from end to end."""
    if not waters.sinking or waters.chart.ships:
        return False
    shots = waters.shots
    ends = [n for n, shot in enumerate(shots, 1) if shot.cell in waters.sinking.cells]
    return any(wreck_in_doubt(shots[:end]) for end in ends)


def _waiting_for_odds(state: State, at_work: str) -> Status:
    if state.no_solver:
        return Status(_("The exact odds need numba, which could not be loaded."), urgent=True)
    return Status(at_work, waiting=True)


# The debrief


def _debrief(state: State, debrief: Debrief) -> DebriefView:
    match = debrief.match
    player = _side_review(state, debrief, "player")
    enemy = _side_review(state, debrief, "enemy")
    theirs, ours = on_one_scale(player.waters.chart, enemy.waters.chart)
    status = _waiting_for_odds(state, _("Going through the game..."))
    if player.review and enemy.review:
        verdicts = comparison({_("you"): player.review, _("the opponent"): enemy.review})
        status = Status(" ".join(verdicts), urgent=True)
    step = _("Shot {step} of {steps}") if Rule.AGAIN in match.rules else _("Turn {step} of {steps}")
    return DebriefView(
        player=player._replace(waters=player.waters._replace(chart=theirs)),
        enemy=enemy._replace(waters=enemy.waters._replace(chart=ours)),
        won=match.winner == "player",
        result=_("You resigned.") if match.resigned else result_of(match),
        step=step.format(step=debrief.step, steps=steps_of(match)) if debrief.step else "",
        status=status,
    )


def _side_review(state: State, debrief: Debrief, side: Side) -> SideReview:
    review = state.reviews.get(position(debrief.match, side))
    before = before_step(debrief, side)
    if not before or not debrief.step:
        return SideReview(seat_of(debrief.match, side).theirs, review, [])
    advice = state.odds.get(before)
    waters = step_of(debrief.match, side, debrief.step, advice.odds if advice else {})
    moves = list(review.moves) if review else []
    return SideReview(waters, review, moves[len(before.shots) : len(waters.shots)])


# The record and the memory


def _record(state: State) -> RecordView:
    """A row for each level, and one more for each mix of hints and rules that was played at it."""
    rows = []
    for level in LEVELS:
        games = [game for game in state.record if game.level == level]
        groups = groupby(lambda game: (game.hinted, game.rules), games)
        kinds = dict.fromkeys([(False, NO_RULES), *groups])
        rows += [_record_row(level, *kind, groups.get(kind, [])) for kind in kinds]
    if state.remembers:
        memory = _("Memory is on: the expert level learns from your fleets ({count} stored).")
    else:
        memory = _("Memory is off: your fleets are neither stored nor used ({count} stored).")
    recent = [_summary(stored.match) for stored in state.recent]
    return RecordView(rows, recent, state.remembers, memory.format(count=len(state.seen)))


def _record_row(level: str, hinted: bool, rules: Rules, games: Sequence[Played]) -> RecordRow:
    wins = [game.shots for game in games if game.won]
    return RecordRow(
        level=LEVELS[level].title,
        hinted=hinted,
        rules=_labels(rules),
        wins=len(wins),
        losses=len(games) - len(wins),
        mean=mean(wins) if wins else None,
        best=min(wins, default=None),
    )


def _summary(match: Match) -> str:
    ending = _("Resigned after {shots} shots") if match.resigned else _("Lost after {shots} shots")
    if match.winner == "player":
        ending = _("Won in {shots} shots")
    told = ending.format(shots=len(match.player_shots))
    return " | ".join([told, *_setting(match.level, match.rules)])


def _tally(state: State, level: str) -> str:
    results = [game.won for game in state.record if game.level == level]
    tally = _("won {wins}, lost {losses}")
    return tally.format(wins=results.count(True), losses=results.count(False))


def _memory_use(state: State) -> str:
    """What the next game has to do with the player's past layouts."""
    if not state.remembers:
        return _("The memory of fleets is off (T).")
    if not LEVELS[state.level].learns:
        return _("The expert level will remember this fleet. T turns that off.")
    if state.seeded:
        return _("With --seed the expert uses no past fleet, but will remember this one (T).")
    used = _("The expert remembers your fleets ({count}). T turns that off, or erases them.")
    return used.format(count=len(state.seen))
