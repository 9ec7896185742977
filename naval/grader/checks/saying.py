"""Section 3.2: Agua, Tocado or Hundido is said. Nothing else on the screen is judged."""

import re
from itertools import permutations

from escuadra_io.problems import Problem
from naval.board import Cell, Outcome
from naval.grader.cases import Case
from naval.grader.games import ANSWERED
from naval.grader.trial import Trial
from naval.grader.verdicts import NOT_REACHED, PASSED, Verdict, failed

_WORDS = {
    Outcome.MISS: ("Agua",),
    Outcome.HIT: ("Tocado", "Tocaste"),
    Outcome.SUNK: ("Hundido", "Hundiste"),
}
_DENIAL = r"\b(?:no|ni|sin) (?:lo )?(?:(?:es|est[aá]|fue|has?|hay) )?"


def outcome_said(trial: Trial, case: Case) -> Verdict:
    """Each answer's word is printed after its shot, and because of that answer."""
    run = trial.run(case)
    answers = case.shots[0::2]
    for (cell, outcome), reply in zip(answers, run.replies, strict=False):
        if not times_said(outcome, reply):
            return failed(_word_for(cell, outcome), Problem("got_no_word"), _gist(reply))
    return _told_apart(trial)


def _told_apart(trial: Trial) -> Verdict:
    """Compares three runs that differ only in the answer to the second shot."""
    runs = {outcome: trial.run(case) for outcome, case in ANSWERED.items()}
    if any(len(run.replies) < 2 for run in runs.values()):
        return NOT_REACHED
    replies = {outcome: run.replies[1] for outcome, run in runs.items()}

    def wrong(outcome: Outcome, got: Problem) -> Verdict:
        case = ANSWERED[outcome]
        expected = _word_for(case.shots[2].cell, outcome)
        return failed(expected, got, _gist(replies[outcome]))._replace(case=case)

    # A legend is there whatever the answer.
    for outcome in Outcome:
        fewest = min(times_said(outcome, reply) for reply in replies.values())
        if times_said(outcome, replies[outcome]) == fewest:
            return wrong(outcome, Problem("got_legend"))
    # A missing `else` or `break` prints another answer's line as well.
    for outcome, other in permutations(Outcome, 2):
        if (outcome, other) == (Outcome.SUNK, Outcome.HIT):  # "Tocado", and then "Hundido"
            continue
        if _lines_saying(other, replies[outcome]) == _lines_saying(other, replies[other]):
            return wrong(outcome, Problem("got_other_word", details={"word": _WORDS[other][0]}))
    return PASSED


def times_said(outcome: Outcome, screen: str) -> int:
    """In any letter case, even spaced out or drawn out; but not as a plural, or denied.

    >>> [times_said(Outcome.SUNK, text) for text in ("¡H U N D I D O!", "Hundiiiste un barco")]
    [1, 1]
    >>> times_said(Outcome.SUNK, "Tocado, pero no hundido. Barcos hundidos: 2")
    0
    """
    spellings = "|".join("+ ?".join(word) for word in _WORDS[outcome])
    word = rf"(?:{spellings})(?!s\b)"
    return len(re.findall(word, screen, re.I)) - len(re.findall(_DENIAL + word, screen, re.I))


def _lines_saying(outcome: Outcome, screen: str) -> list[str]:
    return [line for line in screen.splitlines() if times_said(outcome, line)]


def _gist(reply: str) -> str:
    """The lines that name any result, or else the first few. Most of a reply is maps."""
    lines = reply.strip().splitlines()
    naming = [line for line in lines if any(times_said(outcome, line) for outcome in Outcome)]
    return "\n".join(naming or lines[:3])


def _word_for(cell: Cell, outcome: Outcome) -> Problem:
    return Problem("want_word", details={"cell": cell, "word": _WORDS[outcome][0]})
