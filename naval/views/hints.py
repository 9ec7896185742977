"""What `naval hint` says of a position."""

import json
from collections.abc import Iterator

from escuadra_io.display import counted
from naval.board import Cell
from naval.solver.advice import Advice


def hint_lines(advice: Advice, planned: Cell | None, hider: str = "uniform") -> Iterator[str]:
    """The words under the map. `planned` is master's cell, named if it is not a likeliest one.

    >>> from naval.solver.advice import advise
    >>> print(*hint_lines(advise(()).unwrap(), Cell(4, 4)), sep="\\n")
    30,093,975,536 layouts fit. Numbers are % chances; ** is certain.
    Best shot: 5;5 (21.4%)
    Looking further ahead, master would fire at 4;4.
    """
    layouts = advice.known.layouts
    verb = "fits" if layouts == 1 else "fit"
    fitting = f"{counted(layouts, 'layout')} {verb}"
    # With a bias the total is of weights, not of layouts.
    known = fitting if hider == "uniform" else f"For a fleet hidden as {hider}"
    yield f"{known}. Numbers are % chances; ** is certain."
    if not advice.best:
        yield "The whole fleet has sunk."
        return
    best_chance = advice.odds[advice.best]
    yield f"Best shot: {advice.best} ({best_chance:.1%})"
    if planned and advice.odds[planned] < best_chance:
        yield f"Looking further ahead, master would fire at {planned}."


def hint_json(advice: Advice) -> str:
    """The exact counts, for a program.

    >>> from naval.solver.advice import advise
    >>> hint_json(advise(()).unwrap())
    '{"layouts": 30093975536, "counts": [[2407483864, ...]], "best": [5, 5]}'
    """
    known = advice.known
    return json.dumps({"layouts": known.layouts, "counts": known.counts, "best": advice.best})
