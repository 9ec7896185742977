"""What a seat may see, as HTML. A template is given a `SeatScene` and a part of it, never a room.

Until a match ends, all that they hold of the other layout comes through `waters_of`.
"""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from escuadra_io.words import _, language
from naval.board import AXIS, Cell, Outcome
from naval.game import Side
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
    with_odds,
    wreck_in_doubt,
)
from naval.sitting.daily import against_par, day_title, shared
from naval.sitting.flow import Sitting, advice_for, can_go_on, retries
from naval.sitting.lessons import Lesson, lesson_of
from naval.sitting.match import OTHER, SIDES, Match, steps_of
from naval.sitting.news import News, ending, latest_news, news, placing_fault, step_caption
from naval.sitting.review import comparison
from naval.sitting.rules import Rule, in_order
from naval.sitting.waters import Reviewed, Vessel, fleet_withheld, reviewed, vessels_of, waters_of
from naval.web.rooms import LONGEST_NAME, Room


class Who(NamedTuple):
    name: str  # none while the seat is free
    wins: int
    connected: bool
    ready: bool
    again: bool


class SeatScene(NamedTuple):
    """How a room stands, from one seat."""

    link: str
    path: str
    past: int | None  # the number of its match, in a look back at one
    moment: str
    rules: tuple[Rule, ...]
    level: str
    me: Who
    them: Who
    board: str  # the title of a try at the day's board
    phase: str  # placing, battle, review or lesson
    tone: str  # acting, waiting, won or lost
    status: str
    finished: dict[int, bool]  # the matches that can be reviewed, and whether this seat won each

    @property
    def template(self) -> str:
        return "result.html" if self.board and self.phase == "review" else f"{self.phase}.html"

    @property
    def title(self) -> str:
        return f"{'● ' if self.tone == 'acting' else ''}{self.status} · Batalla naval"


class Listed(NamedTuple):
    """One of "Your games"."""

    scene: SeatScene
    changed: datetime

    @property
    def waits(self) -> bool:
        """Whether it is this player who is to do something."""
        return self.scene.tone == "acting" or self.scene.them.again

    @property
    def rank(self) -> tuple[bool, int]:
        return not self.waits, ("battle", "lesson", "placing", "review").index(self.scene.phase)


class PlacingPart(NamedTuple):
    chart: Chart
    vessels: list[Vessel]
    ready: bool
    fault: str
    opening: bool


class BattlePart(NamedTuple):
    theirs: Chart
    ours: Chart
    due: int  # the cells to choose now; none in the other's turn
    hinting: bool  # whether a hint has been asked for
    hint: list[Cell]  # the cells to try, once they are known
    news: list[News]
    sank: str  # what this side's latest shot or salvo sank
    lost: str  # and the other's latest turn
    in_doubt: bool  # whether a hit beside the latest sinking may be another ship's


class ReviewPart(NamedTuple):
    ending: str
    verdict: list[str]
    sides: list[Reviewed]
    names: dict[Side, str]
    hinted: Side | None  # who was shown the odds
    step: int
    end: int  # the step after the last, which shows the whole match
    caption: str
    longest: int  # the most shots that a side fired
    counting: bool  # whether the odds of this step have yet to come
    can_retry: bool
    can_go_on: bool
    withheld: bool  # whether the other's ships afloat are still hidden
    against_par: str  # of the day's board, as is the next
    to_paste: str


def page(template: str, **shown: object) -> str:
    return _TEMPLATES.get_template(template).render(shown)


def scene_of(room: Room, side: Side, connected: Collection[Side] = ()) -> SeatScene:
    def who(side: Side) -> Who:
        seat = sitting.seats.get(side)
        ready, again = (seat.ready, seat.again) if seat else (False, False)
        return Who(names[side], sitting.wins(side), side in connected, ready, again)

    sitting = room.sitting
    names = _names(room)
    tone, status = _standing(sitting, side, names[OTHER[side]])
    if lesson := lesson_of(sitting, side):
        tone, status = "acting" if lesson.choosing else "waiting", lesson.title
    winners = enumerate([*sitting.winners, sitting.match and sitting.match.winner], 1)
    return SeatScene(
        link=room.link,
        path=room.path,
        past=room.number if room.past else None,
        moment=room.moment(side),
        rules=tuple(in_order(sitting.rules)),
        level=LEVELS[sitting.level].title if sitting.level else "",
        me=who(side),
        them=who(OTHER[side]),
        board=day_title(sitting.match) if sitting.match and sitting.match.day else "",
        phase="lesson" if lesson else sitting.phase,
        tone=tone,
        status=status,
        finished={
            number: won == side for number, won in winners if won and number >= room.first_kept
        },
    )


def listed(room: Room, side: Side, changed: float) -> Listed:
    return Listed(scene_of(room, side), datetime.fromtimestamp(changed, UTC))


def part_of(room: Room, side: Side) -> PlacingPart | BattlePart | ReviewPart | Lesson:
    """The maps, and what goes with them."""
    match = room.sitting.match
    if not match:
        return _placing(room.sitting, side)
    if not match.winner:
        return _battle(room.sitting, match, side, _names(room)[OTHER[side]])
    return lesson_of(room.sitting, side) or _review(room.sitting, match, side, _names(room))


def _names(room: Room) -> dict[Side, str]:
    """Someone who gave no name is called by their seat, and so are two who gave the same."""
    names: dict[Side, str] = {"enemy": _("Computer") if room.sitting.level else ""}
    for number, (side, player) in enumerate(room.players.items(), 1):
        names[side] = player.name or _("Player {number}").format(number=number)
    if names["player"] == names["enemy"]:
        return {side: f"{names[side]} ({number})" for number, side in enumerate(SIDES, 1)}
    return names


def _standing(sitting: Sitting, side: Side, them: str) -> tuple[str, str]:
    match = sitting.match
    if not match and not sitting.seats[side].ready:
        return "acting", _("Place your fleet")
    if not match:
        return "waiting", _("Waiting for {name}").format(name=them or _("a friend"))
    if match.day and match.winner:
        return "won", _("Sunk in {count} shots").format(count=len(match.shots))
    if match.day:
        return "acting", _("Shot {number}").format(number=len(match.shots) + 1)
    if match.winner == side:
        return "won", _("You win!")
    if match.winner:
        return "lost", _("{name} wins").format(name=them)
    if match.turn == side:
        return "acting", _("Your turn")
    return "waiting", _("{name}'s turn").format(name=them)


def _placing(sitting: Sitting, side: Side) -> PlacingPart:
    seat = sitting.seats[side]
    vessels = vessels_of(seat.placing, sitting.rules)
    return PlacingPart(
        chart=open_chart(Layout(tuple(vessel.cells for vessel in vessels))),
        vessels=vessels,
        ready=seat.ready,
        fault=placing_fault(seat.placing, sitting.rules),
        opening=sitting.first == side,
    )


def _battle(sitting: Sitting, match: Match, side: Side, them: str) -> BattlePart:
    def sinking(shooter: Side) -> str:
        sinkings = [each.sinking for each in news(match, side, shooter) if each.sinking]
        return sinkings[-1] if sinkings else ""

    theirs = waters_of(match, side, side).chart
    advice = advice_for(sitting, side)
    due = match.due(side) if match.turn == side else 0
    return BattlePart(
        theirs=with_odds(theirs, advice.odds) if advice else theirs,
        ours=waters_of(match, side, OTHER[side]).chart,
        due=due,
        hinting=sitting.seats[side].hint,
        hint=advice.likeliest(match.due(side)) if advice else [],
        news=latest_news(match, side, them),
        sank=sinking(side),
        lost=sinking(OTHER[side]),
        in_doubt=not match.wrecks(side) and wreck_in_doubt(match.shots_by(side)),
    )


def _review(sitting: Sitting, match: Match, side: Side, names: dict[Side, str]) -> ReviewPart:
    step = sitting.seats[side].step
    end = steps_of(match) + 1
    sides = reviewed(sitting, side)
    reviews = {names[each.side]: each.review for each in sides if each.review}
    charts = [each.waters.chart for each in sides if each.moves]
    waiting = not all(each.review for each in sides)
    accuracy = sides[0].review.accuracy if sides[0].review else None
    return ReviewPart(
        ending=ending(match, side, names[OTHER[side]]),
        verdict=[_("Going through the game...")] if waiting else comparison(reviews),
        sides=sides,
        names=names,
        hinted="player" if match.hinted else None,
        step=step or end,
        end=end,
        caption=step_caption(match, step) if step else _("The end"),
        longest=max(len(match.shots_by(each)) for each in SIDES),
        counting=not all(any(square.heat for square in each.squares.values()) for each in charts),
        can_retry=bool(retries(sitting, side)),
        can_go_on=can_go_on(match, side),
        withheld=fleet_withheld(sitting, side),
        against_par=against_par(len(match.shots), sitting.par) if sitting.par else "",
        to_paste=shared(match, sitting.par, accuracy) if match.day else "",
    )


def _buttons(chart: Chart, live: bool, vessels: Sequence[Vessel]) -> str:
    """A map's table. Jinja would take five times as long, and no player's text goes into it."""
    bottom_up = sorted(vessels, key=lambda vessel: vessel.layer)
    on_top = {cell: vessel for vessel in bottom_up for cell in vessel.cells}

    def button(square: Square) -> str:
        vessel = on_top.get(square.cell)
        look = f"{square.mark} latest" if square.latest else square.mark
        ship = f' data-ship="{vessels.index(vessel)}"' if vessel else ""
        is_open = live and (vessel or square.mark is Mark.SEA)
        closed = "" if is_open else ' aria-disabled="true"'
        return (
            f'<td><button type="button" value="{name_of(square.cell)}" class="{look}" '
            f'aria-label="{_spoken(square, vessel)}"{ship}{closed}></button></td>'
        )

    return "".join(f"<tr>{''.join(map(button, row))}</tr>" for row in chart.rows)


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
_TEMPLATES.filters.update(name_of=name_of, outcome_word=outcome_word)
_TEMPLATES.globals.update(
    _=_,
    language=language,
    buttons=_buttons,
    AXIS=AXIS,
    ROW_LETTERS=ROW_LETTERS,
    LEVELS=LEVELS,
    LONGEST_NAME=LONGEST_NAME,
)
_TEMPLATES.globals["parts"] = _TEMPLATES.get_template("parts.html").module
