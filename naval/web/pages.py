"""What a seat may see, as HTML. A template is given a `SeatScene` and a part of it, never a room.

Until a match ends, all that they hold of the other layout comes through `waters_of`.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from returns.result import Failure

from escuadra_io.words import _, language
from naval.board import AXIS, Cell, Outcome, hit_cells, sinkings
from naval.game import Side, Turn
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.sitting.chart import (
    ROW_LETTERS,
    Chart,
    Mark,
    Square,
    name_of,
    open_chart,
    outcome_word,
    told_chart,
    with_odds,
)
from naval.sitting.jobs import Job, for_odds, for_review
from naval.sitting.match import OTHER, SIDES, Match, position, steps_of
from naval.sitting.placing import placed
from naval.sitting.review import Review, comparison, on_one_scale
from naval.sitting.rules import Rule, in_order
from naval.sitting.view import Vessel, Waters, step_of, vessels_of, waters_of
from naval.solver.advice import Move
from naval.web.rooms import LONGEST_NAME, Room

Answers = Mapping[Job, Any]


class Who(NamedTuple):
    name: str  # none while the seat is free
    wins: int
    connected: bool
    ready: bool
    again: bool


class SeatScene(NamedTuple):
    """How a room stands, from one seat."""

    link: str
    moment: str
    rules: tuple[Rule, ...]
    level: str
    me: Who
    them: Who
    phase: str  # placing, battle or review
    tone: str  # acting, waiting, won or lost
    status: str

    @property
    def template(self) -> str:
        return f"{self.phase}.html"

    @property
    def title(self) -> str:
        return f"{'● ' if self.tone == 'acting' else ''}{self.status} · Batalla naval"


class Dock(NamedTuple):
    """The part of a scene in which the ships are placed."""

    chart: Chart
    vessels: list[Vessel]
    ready: bool
    fault: str
    opening: bool


class Fight(NamedTuple):
    """The part of a scene in which the shots are fired."""

    theirs: Waters
    ours: Waters
    due: int  # the cells to choose now; none in the other's turn
    hint: list[Cell]
    news: list[str]
    unnamed: bool  # whether one of their ships sank without being shown


class Reviewed(NamedTuple):
    """One side's shots, up to the step on show."""

    name: str
    chart: Chart
    moves: Sequence[Move]  # of that step
    review: Review | None  # until the solver has it
    hinted: bool


class Aftermath(NamedTuple):
    """The part of a scene in which a finished match is gone through."""

    ending: str
    verdict: list[str]
    sides: list[Reviewed]
    step: int
    end: int  # the step after the last, which shows the whole match
    caption: str
    longest: int  # the most shots that a side fired


def page(template: str, **shown: object) -> str:
    return _TEMPLATES.get_template(template).render(shown)


def scene_of(room: Room, side: Side, connected: Collection[Side] = ()) -> SeatScene:
    def who(side: Side) -> Who:
        player = room.players.get(side)
        ready, again = (player.ready, player.again) if player else (False, False)
        return Who(names[side], room.wins(side), side in connected, ready, again)

    names = _names(room)
    phase, tone, status = _standing(room, side, names[OTHER[side]])
    return SeatScene(
        link=room.link,
        moment=room.moment(side),
        rules=tuple(in_order(room.rules)),
        level=LEVELS[room.level].title if room.level else "",
        me=who(side),
        them=who(OTHER[side]),
        phase=phase,
        tone=tone,
        status=status,
    )


def part_of(room: Room, side: Side, answers: Answers) -> Dock | Fight | Aftermath:
    """The maps, and what goes with them."""
    if not room.match:
        return _dock(room, side)
    if not room.match.winner:
        return _fight(room, room.match, side, answers)
    return _aftermath(room, room.match, side, answers)


def jobs_of(room: Room) -> list[Job]:
    """What the room's pages need of the solver: a hint, or the reviews and a step's odds."""
    match = room.match
    if not match:
        return []
    if not match.winner:
        return [for_odds(position(match))] if room.players["player"].hint else []
    wholes = [position(match, side) for side in SIDES]
    steps = [player.step for player in room.players.values() if player.step]
    befores = [whole.after(step - 1) for step in steps for whole in wholes if step <= whole.steps]
    return [*map(for_review, wholes), *map(for_odds, befores)]


def _names(room: Room) -> dict[Side, str]:
    """Someone who gave no name is called by their seat, and so are two who gave the same."""
    names: dict[Side, str] = {"enemy": _("Computer") if room.level else ""}
    for number, (side, player) in enumerate(room.players.items(), 1):
        names[side] = player.name or _("Player {number}").format(number=number)
    if names["player"] == names["enemy"]:
        return {side: f"{names[side]} ({number})" for number, side in enumerate(SIDES, 1)}
    return names


def _standing(room: Room, side: Side, them: str) -> tuple[str, str, str]:
    match = room.match
    if not match and not room.players[side].ready:
        return "placing", "acting", _("Place your fleet")
    if not match:
        return "placing", "waiting", _("Waiting for {name}").format(name=them or _("a friend"))
    if match.winner == side:
        return "review", "won", _("You win!")
    if match.winner:
        return "review", "lost", _("{name} wins").format(name=them)
    if match.turn == side:
        return "battle", "acting", _("Your turn")
    return "battle", "waiting", _("{name}'s turn").format(name=them)


def _dock(room: Room, side: Side) -> Dock:
    player = room.players[side]
    vessels = vessels_of(player.placing, room.rules)
    fault = ""
    if isinstance(placed(player.placing), Failure):
        fault = _("Two ships overlap. Move one of them.")
    elif any(vessel.clashing for vessel in vessels):
        fault = _("Two ships touch. Leave water between them, even at the corners.")
    chart = open_chart(Layout(tuple(vessel.cells for vessel in vessels)))
    return Dock(chart, vessels, player.ready, fault, room.first == side)


# The battle


def _fight(room: Room, match: Match, side: Side, answers: Answers) -> Fight:
    hinted = room.players[side].hint
    theirs = waters_of(match, side, side, told_chart)
    ours = waters_of(match, side, OTHER[side])
    advice = answers.get(for_odds(position(match, side))) if hinted else None
    if advice:
        theirs = theirs._replace(chart=with_odds(theirs.chart, advice.odds))
    due = match.due(side) if match.turn == side else 0
    names = {**_names(room), side: _("You")}
    return Fight(
        theirs=theirs,
        ours=ours,
        due=due,
        hint=advice.likeliest(due) if advice else [],
        news=[_news(match, side, turn, names[turn.side]) for turn in match.turns[-2:]],
        unnamed=len(match.wrecks(side)) < sinkings(match.shots_by(side)),
    )


def _news(match: Match, side: Side, turn: Turn, name: str) -> str:
    """One line on a side's latest turn."""
    shots = turn.shots
    cell, outcome = shots[-1]
    sunk = sinkings(shots) and waters_of(match, side, turn.side, told_chart).sinking
    sinking = sunk.text if sunk else ""
    lead = "" if sinking else f"{name}: "  # a sinking says whose it is
    if Rule.SALVO in match.rules or (len(shots) > 1 and outcome == Outcome.MISS):
        tally = _("{hits} of {count} on target. {sinking}")
        return lead + tally.format(hits=len(hit_cells(shots)), count=len(shots), sinking=sinking)
    if outcome == Outcome.SUNK:
        return f"{name_of(cell)} · {sinking}"
    return f"{name}: {name_of(cell)} · {outcome_word(outcome)}"


# The review


def _aftermath(room: Room, match: Match, side: Side, answers: Answers) -> Aftermath:
    names = _names(room)
    end = steps_of(match) + 1
    step = min(room.players[side].step or end, end)
    sides = [_reviewed(match, each, names[each], step, answers) for each in (side, OTHER[side])]
    charts = on_one_scale(*(each.chart for each in sides))
    reviews = {each.name: each.review for each in sides if each.review}
    caption = (
        _("Salvo {step} of {steps}") if Rule.SALVO in match.rules else _("Shot {step} of {steps}")
    )
    return Aftermath(
        ending=_ending(match, side, names[OTHER[side]]),
        verdict=comparison(reviews) if len(reviews) == 2 else [_("Going through the game...")],
        sides=[each._replace(chart=chart) for each, chart in zip(sides, charts, strict=True)],
        step=step,
        end=end,
        caption=_("The end") if step == end else caption.format(step=step, steps=end - 1),
        longest=max(len(match.shots_by(each)) for each in SIDES),
    )


def _reviewed(match: Match, side: Side, name: str, step: int, answers: Answers) -> Reviewed:
    whole = position(match, side)
    before = whole.after(step - 1)
    advice = answers.get(for_odds(before)) if step <= whole.steps else None
    waters = step_of(match, side, step, advice.odds if advice else {})
    known = answers.get(for_review(whole))
    return Reviewed(
        name=name,
        chart=waters.chart,
        moves=known.moves[len(before.shots) : len(waters.shots)] if known else (),
        review=known,
        hinted=match.hinted and side == "player",
    )


def _ending(match: Match, side: Side, them: str) -> str:
    if match.resigned:
        return (
            _("You resigned.")
            if match.resigned == side
            else _("{name} resigned.").format(name=them)
        )
    if match.winner == side:
        return _("You sank their fleet in {count} shots.").format(count=len(match.shots_by(side)))
    return _("Your fleet sank in {count} shots.").format(count=len(match.shots_by(OTHER[side])))


def _spoken(square: Square, vessel: Vessel | None) -> str:
    """All that a screen reader says of a cell."""
    words = [name_of(square.cell)]
    if vessel:
        words.append(vessel.name)
        if vessel.chosen:
            words.append(_("chosen"))
        if vessel.clashing:
            words.append(_("badly placed"))
    elif square.mark is Mark.SHIP:
        words.append(_("ship"))
    elif square.mark is Mark.CLEAR:
        words.append(_("no ship can be here"))
    elif square.mark is not Mark.SEA:
        words.append(outcome_word(Outcome[square.mark.name]))
    if square.chance is not None:
        words.append(f"{square.chance:.0%}")
    return ", ".join(words)


_TEMPLATES = Environment(
    loader=PackageLoader("naval.web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_TEMPLATES.globals.update(
    _=_,
    language=language,
    spoken=_spoken,
    name_of=name_of,
    outcome_word=outcome_word,
    AXIS=AXIS,
    ROW_LETTERS=ROW_LETTERS,
    LONGEST_NAME=LONGEST_NAME,
)
_TEMPLATES.globals["parts"] = _TEMPLATES.get_template("parts.html").module
