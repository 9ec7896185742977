"""What `naval hint` and `naval review` both take: a saved game, or a table of one side's shots."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from returns.pipeline import is_successful
from returns.result import Result

from escuadra_io.edge.files import read_text
from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.board import Shots
from naval.edge.reading import MEGABYTES, Notify, parse_shots
from naval.edge.storage.saves import parse_save
from naval.play.match import Match
from naval.players.levels import LEVELS
from naval.solver.advice import Advice, advise

_JSON = re.compile(r'\s*[{\[]\s*([{}\[\]"]|$)')  # and not a title in brackets


class History(NamedTuple):
    shots: Shots
    prior: str = "uniform"  # of the fleet that they were fired at
    lines: Sequence[int] = ()  # each shot's, in a table
    replies: Shots | None = None  # the opponent's shots, in a save


def read_history(source: str, layouts: str | None, notify: Notify) -> Result[History, Problem]:
    """Told apart by their content. `layouts`, if given, overrides the way of hiding."""

    def parse(text: str) -> Result[History, Problem]:
        if _JSON.match(text):
            return parse_save(text).map(_of_match)
        table = parse_shots(text, notify)
        return table.map(lambda shots: History(tuple(shots.values()), lines=tuple(shots)))

    found = read_text(source, MEGABYTES).bind(parse)
    return found.map(lambda history: history._replace(prior=layouts or history.prior))


def advice_after(history: History) -> Result[Advice, Problem]:
    """The odds after the last shot; or the line of the first that cannot be."""

    def in_the_file(problem: Problem) -> Problem:
        number = problem.line or 0
        line = history.lines[number - 1] if history.lines else None
        if is_successful(advise(history.shots[:number])):
            why = N_(
                "shot {number} ({shot}) is impossible for --layouts {layouts}; use another value"
            )
            details = {**problem.details, "layouts": history.prior}
            return Problem("hidden_otherwise", line, details, why)
        return replace(problem, line=line)

    return advise(history.shots, history.prior).alt(in_the_file)


def _of_match(match: Match) -> History:
    game = match.game
    return History(game.player_shots, LEVELS[match.level].hider, replies=game.enemy_shots)
