"""The short texts around the maps that more than one screen has."""

from collections.abc import Sequence

from rich.text import Text

from naval.board import Shot, Shots, hit_cells
from naval.layout import Layout
from naval.play.state import State
from naval.tui.drawing.charts import STYLES
from naval.views.maps import SHIP, afloat, percent
from naval.views.phrases import Phrases


def legend(say: Phrases) -> Text:
    marks = [Text.assemble((f" {mark} ", STYLES[mark]), " ", say[mark]) for mark in "#ATH"]
    return Text("   ").join([*marks, Text(say["latest"])])


def afloat_line(lengths: Sequence[int | str], say: Phrases) -> Text:
    if not lengths:
        return Text(say["all_sunk"])
    ships = Text(" ").join(Text(f" {length} ", STYLES[SHIP]) for length in lengths)
    return Text.assemble(say["afloat"].format(count=len(lengths)), " ", ships)


def fleet_line(fleet: Layout, shots: Shots, say: Phrases) -> Text:
    """What is afloat of a fleet that is in plain view."""
    return afloat_line(sorted(map(len, afloat(fleet, shots)), reverse=True), say)


def outcome(shot: Shot, say: Phrases) -> Text:
    return Text(f" {say[shot.outcome]} ", STYLES[shot.outcome])


def per_cent(chance: float) -> str:
    """Only what is certain is 0% or 100%.

    >>> print(*map(per_cent, (0, 0.001, 0.999, 1)))
    0% <1% 99% 100%
    """
    return "100%" if chance == 1 else f"{percent(chance)}%"


def score(shots: Shots, say: Phrases) -> str:
    return say["score"].format(hits=len(hit_cells(shots)), shots=len(shots))


def waiting(state: State, phrase: str, say: Phrases) -> Text:
    """Why the solver has not answered yet. `phrase` is for when it is simply at work."""
    if state.no_solver:
        return Text(say["no_solver"], "bold")
    if state.level in state.warm:
        return Text(say[phrase], "dim")
    return Text(say["compiling" if state.compiling else "loading"], "dim")


def last_of(shots: Shots) -> Shot | None:
    return shots[-1] if shots else None
