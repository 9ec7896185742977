"""What a screen shows, without saying how: charts, figures, and words in the language spoken.

A view is all that a front end may show, so it holds nothing of the other layout before the end.

>>> from naval.play.placing import shuffled
>>> shown = view(State(shuffled(seed=1), level="easy", seed=1))
>>> shown.facts, shown.body.vessels[0].name
(['easy'], 'Carrier')
"""

from collections.abc import Callable, Sequence
from statistics import mean
from typing import NamedTuple

from toolz import groupby

from escuadra_io.words import N_, _, ngettext
from naval.board import LENGTHS, Cell, Ship, Shots, unfired
from naval.game import Side
from naval.layout import Layout
from naval.play.chart import Chart, hidden_chart, open_chart, with_odds, with_water
from naval.play.match import OTHER, Match, position
from naval.play.placing import Placing, clashing
from naval.play.rules import NO_RULES, Rules
from naval.play.state import Battle, Debrief, Offer, Played, State, before_turn
from naval.players.levels import LEVELS
from naval.solver.advice import Move

Charting = Callable[[Shots, Sequence[Ship]], Chart]  # from the shots, and the wrecks shown

_SHIP_NAMES = (N_("Carrier"), N_("Battleship"), N_("Cruiser"), N_("Submarine"), N_("Destroyer"))


class Waters(NamedTuple):
    """One map, and the shots that have fallen on it."""

    chart: Chart
    shots: Shots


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
    tally: str
    memory: str


class BattleView(NamedTuple):
    seat: Seat
    cursor: Cell
    queued: tuple[Cell, ...]
    status: Status
    hint: tuple[Cell, float] | None  # the likeliest cell, and its chance


class SideReview(NamedTuple):
    """One side's shots, up to the turn on show."""

    waters: Waters
    fired: bool  # in the turn on show; the chart then has what was known, and that shot
    move: Move | None  # that shot beside the best one, once the solver has it
    moves: list[Move] | None  # the whole game, once the solver has it


class DebriefView(NamedTuple):
    player: SideReview
    enemy: SideReview
    won: bool
    result: str
    turn: int | None
    turns: int
    status: Status  # for a review that is not there


class RecordRow(NamedTuple):
    level: str
    hinted: bool
    wins: int
    losses: int
    mean: float | None
    best: int | None


class RecordView(NamedTuple):
    rows: list[RecordRow]
    remembers: bool
    memory: str


Body = OfferView | PlacingView | BattleView | DebriefView | RecordView


class View(NamedTuple):
    facts: list[str]  # for a heading: the level, the turn, and so on
    body: Body
    note: str
    asking: bool  # whether the note wants a yes or a no


def view(state: State) -> View:
    """All that the player sees of this state."""
    return View(_facts(state), _body(state), str(state.note or ""), state.question is not None)


def seat_of(match: Match, side: Side = "player", hidden: Charting = hidden_chart) -> Seat:
    """Both maps from one side of the table. The other's layout appears when the game is over."""
    theirs = _waters(match, side, None if match.winner else hidden)
    return Seat(theirs, _waters(match, OTHER[side], None))


def _waters(match: Match, shooting: Side, hidden: Charting | None) -> Waters:
    """The map that this side fires at."""
    shots = match.shots_by(shooting)
    if hidden:
        chart = hidden(shots, match.wrecks(shooting))
    else:
        chart = open_chart(match.layout_of(OTHER[shooting]), shots)
    return Waters(with_water(chart, match.water(shooting)), shots)


def vessels_of(placing: Placing, rules: Rules = NO_RULES) -> list[Vessel]:
    """The ships being placed, each with its name."""
    refused = clashing(placing, rules)
    return [
        Vessel(_(name), entry.ship, entry == placing.entry, entry in refused)
        for name, entry in zip(_SHIP_NAMES, placing.ships, strict=True)
    ]


def ship_name(ship: Ship) -> str:
    """By its length alone, so that it does not tell which of the two of length 3 it is."""
    return _(_SHIP_NAMES[LENGTHS.index(len(ship))])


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
        return [LEVELS[state.level].title]
    facts = [LEVELS[match.level].title]
    if not match.winner:
        facts.append(_("turn {number}").format(number=len(match.enemy_shots) + 1))
    if match.hinted:
        facts.append(_("with hints"))
    if match.winner:
        facts.append(_tally(state))
    elif match.seen:
        facts.append(_("fleets remembered: {count}").format(count=len(match.seen)))
    return facts


def _offer(offer: Offer) -> OfferView:
    count = len(offer.games)
    question = ngettext(
        "You left this game unfinished. Go on?",
        "You left {count} games unfinished. Go on with this one?",
        count,
    )
    return OfferView(seat_of(offer.games[0].match), question.format(count=count), count)


def _placing(state: State, placing: Placing) -> PlacingView:
    chart = open_chart(Layout(tuple(entry.ship for entry in placing.ships)))
    return PlacingView(chart, vessels_of(placing), state.level, _tally(state), _memory_use(state))


# The battle


def _battle(state: State, battle: Battle) -> BattleView:
    seat = seat_of(battle.match)
    if battle.heat:
        heated = with_odds(seat.theirs.chart, _heat(state, battle))
        seat = seat._replace(theirs=seat.theirs._replace(chart=heated))
    advice = state.odds.get(position(battle.match))
    best = advice.best if advice and battle.hint else None
    hint = (best, advice.odds[best]) if advice and best else None
    return BattleView(seat, battle.cursor, battle.queued, _battle_status(state, battle), hint)


def _heat(state: State, battle: Battle) -> dict[Cell, float]:
    """Until the new odds come, those of the shot before stay, or the map would blink."""
    now = position(battle.match)
    advice = state.odds.get(now) or state.odds.get(now._replace(shots=now.shots[:-1]))
    return {cell: advice.odds[cell] for cell in unfired(now.shots)} if advice else {}


def _battle_status(state: State, battle: Battle) -> Status:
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
    if match.shots:
        return Status()
    if match.layout in match.seen:
        known = _("The expert already knows this fleet. T turns off or erases its memory.")
        return Status(known, urgent=True)
    return Status(_memory_use(state))


def _waiting_for_odds(state: State, at_work: str) -> Status:
    if state.no_solver:
        return Status(_("The exact odds need numba, which could not be loaded."), urgent=True)
    return Status(at_work, waiting=True)


# The debrief


def _debrief(state: State, debrief: Debrief) -> DebriefView:
    game = debrief.match
    turns = len(game.player_shots)
    won = game.winner == "player"
    if won:
        result = _("You win! You sank the enemy fleet in {turn} shots.")
    else:
        result = _("You lose: the opponent sank your fleet in {turn} shots.")
    return DebriefView(
        player=_side_review(state, debrief, "player"),
        enemy=_side_review(state, debrief, "enemy"),
        won=won,
        result=result.format(turn=turns),
        turn=debrief.turn,
        turns=turns,
        status=_waiting_for_odds(state, _("Going through the game...")),
    )


def _side_review(state: State, debrief: Debrief, side: Side) -> SideReview:
    whole = position(debrief.match, side)
    moves = state.reviews.get(whole)
    before = before_turn(debrief, side)
    if not before:
        return SideReview(seat_of(debrief.match, side).theirs, False, None, moves)
    shots = whole.shots[: debrief.turn]
    chart = hidden_chart(shots)
    advice = state.odds.get(before)
    if not advice or not advice.best:
        return SideReview(Waters(chart, shots), True, None, moves)
    shot = shots[-1]
    move = Move(len(shots), shot, advice.odds[shot.cell], advice.best, advice.odds[advice.best])
    others = {cell: chance for cell, chance in advice.odds.items() if cell != shot.cell}
    return SideReview(Waters(with_odds(chart, others), shots), True, move, moves)


# The record and the memory


def _record(state: State) -> RecordView:
    """A row for each level, and one more for its games with hints."""
    groups = groupby(lambda game: (game.level, game.hinted), state.record)
    rows = [
        _record_row(level, hinted, groups.get((level, hinted), []))
        for level in LEVELS
        for hinted in (False, True)
        if not hinted or (level, hinted) in groups
    ]
    if state.remembers:
        memory = _("Memory is on: the expert level learns from your fleets ({count} stored).")
    else:
        memory = _("Memory is off: your fleets are neither stored nor used ({count} stored).")
    return RecordView(rows, state.remembers, memory.format(count=len(state.seen)))


def _record_row(level: str, hinted: bool, games: Sequence[Played]) -> RecordRow:
    wins = [game.shots for game in games if game.won]
    return RecordRow(
        level=LEVELS[level].title,
        hinted=hinted,
        wins=len(wins),
        losses=len(games) - len(wins),
        mean=mean(game.shots for game in games) if games else None,
        best=min(wins, default=None),
    )


def _tally(state: State) -> str:
    """Wins and losses against the level that is chosen."""
    results = [game.won for game in state.record if game.level == state.level]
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
