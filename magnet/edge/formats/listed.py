"""What every format gives, and how that becomes a polygon."""

from typing import NamedTuple

from returns.result import Result

from escuadra_io.problems import Problem
from magnet.engine.building import Built, build
from magnet.engine.faults import PolygonError
from magnet.engine.points import Point
from magnet.engine.progress import Report, silent

Parts = list[list[list[Point]]]


class Listed(NamedTuple):
    """What a file lists: parts, each an outer ring and its holes, and notes on the reading."""

    parts: Parts
    notes: tuple[Problem, ...] = ()

    def after(self, notes: tuple[Problem, ...]) -> "Listed":
        """The same, with these notes before its own."""
        return Listed(self.parts, notes + self.notes)


def built_from(
    listed: Result[Listed, Problem], repair: bool, report: Report = silent
) -> Result[Built, PolygonError]:
    """The polygon, with the notes of its reading and of its building."""
    return listed.alt(_as_polygon_error).bind(lambda found: _built(found, repair, report))


def _built(listed: Listed, repair: bool, report: Report) -> Result[Built, PolygonError]:
    notes = tuple(map(_as_polygon_error, listed.notes))
    built = build(listed.parts, repair, report)
    noted = built.map(lambda found: Built(found.polygon, notes + found.notes))
    return noted.alt(lambda fault: _likely_cause(fault, notes))


def _likely_cause(fault: PolygonError, notes: tuple[PolygonError, ...]) -> PolygonError:
    """Two shapes that were read as one ring will often cross."""
    for note in notes:
        if fault.kind == "crossing" and note.kind == "maybe_group":
            return PolygonError("crossing_groups", details={**fault.details, **note.details})
    return fault


def _as_polygon_error(problem: Problem) -> PolygonError:
    return PolygonError(problem.kind, problem.line, problem.details, problem.message)
