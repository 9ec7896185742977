"""Section 3.2: Agua, Tocado or Hundido is said. Nothing else on the screen is judged."""

import re

from escuadra_io.pure.problems import Problem
from naval.board import Cell, Outcome
from naval.edge.grader.cases import Case
from naval.edge.grader.games import ANSWERED
from naval.edge.grader.runs import Run
from naval.edge.grader.trial import Trial
from naval.edge.grader.verdicts import NOT_REACHED, PASSED, Verdict, failed

_WORDS = {
    Outcome.MISS: ("Agua",),
    Outcome.HIT: ("Tocado", "Tocaste"),
    Outcome.SUNK: ("Hundido", "Hundiste"),
}
_DENIAL = r"\b(?:no|ni|sin) (?:lo )?(?:(?:es|est[aá]|fue|has?|hay) )?"


def outcome_said(trial: Trial, case: Case) -> Verdict:
    """Each answer's word is printed after its shot, and is not merely part of a legend.

    A legend is the same whatever the answer, so the word must appear more often than in a run
    that differs only in having another answer.
    """
    run = trial.run(case)
    answers = case.shots[0::2]
    for (cell, outcome), reply in zip(answers, run.replies, strict=False):
        if not times_said(outcome, reply):
            return failed(_word_for(cell, outcome), Problem("got_no_word"), reply)
    replies = {outcome: _last_reply(trial.run(each)) for outcome, each in ANSWERED.items()}
    if None in replies.values():
        return NOT_REACHED
    for outcome, each in ANSWERED.items():
        counts = {other: times_said(outcome, reply or "") for other, reply in replies.items()}
        if counts[outcome] == min(counts.values()):
            expected = _word_for(each.shots[2].cell, outcome)
            verdict = failed(expected, Problem("got_legend"), replies[outcome] or "")
            return verdict._replace(case=each)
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


def _last_reply(run: Run) -> str | None:
    """To the second shot, the one that the runs of ANSWERED differ in."""
    return run.replies[1] if len(run.replies) > 1 else None


def _word_for(cell: Cell, outcome: Outcome) -> Problem:
    return Problem("want_word", details={"cell": cell, "word": _WORDS[outcome][0]})
