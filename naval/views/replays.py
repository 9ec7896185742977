"""One game of the arena, for the terminal, a program and a picture."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from escuadra_io.display import counted
from escuadra_io.problems import printable
from naval.board import AXIS, Cell, Shots
from naval.layout import Layout
from naval.views.maps import AXIS_LINE, SEA, open_marks, square
from naval.views.plots.replays import replay_picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SHOTS_TO_A_LINE = 5


@dataclass(frozen=True, repr=False)
class Replayed:
    """`shots` are the legal ones, in order. `forfeit` is why the game ended early, if it did."""

    shooter: str
    seed: int
    game: int
    layouts: str
    layout: Layout
    shots: Shots
    forfeit: str

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """The fleet, with each shot's number on its cell."""
        ending = "forfeited after " if self.forfeit else ""
        title = f"{self.shooter}\ngame {self.game}: {ending}{counted(len(self.shots), 'shot')}"
        return replay_picture(self.layout, self.shots, title, ax)

    def __repr__(self) -> str:
        title = f"{self.shooter}, game {self.game} on {self.layouts} layouts, seed {self.seed}"
        fired = counted(len(self.shots), "shot")
        ending = f"Forfeited: it {self.forfeit}." if self.forfeit else f"Sank the fleet in {fired}."
        parts = [printable(title)], _listed(self.shots), _maps(self), [ending]
        return "\n\n".join(filter(None, map("\n".join, parts)))


def replay_json(played: Replayed) -> str:
    """docs/arena.md describes it."""
    return json.dumps(
        {
            "shooter": played.shooter,
            "seed": played.seed,
            "game": played.game,
            "layouts": played.layouts,
            "ships": played.layout.ships,
            "shots": [[*cell, outcome] for cell, outcome in played.shots],
            "forfeit": played.forfeit or None,
        }
    )


def _listed(shots: Shots) -> Iterator[str]:
    entries = [f"{number:>3}. {shot!s:<9}" for number, shot in enumerate(shots, 1)]
    for start in range(0, len(entries), _SHOTS_TO_A_LINE):
        yield "".join(entries[start : start + _SHOTS_TO_A_LINE]).rstrip()


def _maps(played: Replayed) -> Iterator[str]:
    order = {cell: str(number) for number, (cell, _) in enumerate(played.shots, 1)}
    marks = open_marks(played.layout, played.shots)
    yield f"{'    Order of the shots':<38}    Fleet"
    yield f"{AXIS_LINE:<38}{AXIS_LINE}".rstrip()
    for row in AXIS:
        cells = [Cell(row, column) for column in AXIS]
        left = "".join(square(order.get(cell, SEA)) for cell in cells)
        right = "".join(square(marks.get(cell, SEA)) for cell in cells)
        yield f"{row:>2} {left:<35}{row:>2} {right}".rstrip()
