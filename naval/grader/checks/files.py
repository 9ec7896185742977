"""Section 3.1: the arguments and the ships file."""

from escuadra_io.problems import Problem
from naval.board import BOARD, Cell
from naval.grader.cases import REPORT_FILE, SHIPS_FILE, Case, counted_from
from naval.grader.ships import PLAIN, VALID, breaking
from naval.grader.trial import Trial
from naval.grader.verdicts import NOT_REACHED, PASSED, Check, Verdict, failed, skipped


def rejected(trial: Trial, case: Case) -> Verdict:
    """An error return, before any game, from a program that does start one with a good file."""
    run = trial.run(case)
    expected = Problem("want_error")
    if trial.accepts(case):
        return failed(expected, Problem("got_game"))
    if run.started and run.fault and not run.ending.stopped:
        return failed(expected, Problem("got_late_crash", details=run.fault.details))
    if run.fault or run.ending.code == 0:
        return failed(expected, run.fate, run.last_lines)
    if not trial.accepts_a_file:
        return skipped(Problem("skip_rejects_all"))
    return PASSED


def accepted(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    return PASSED if trial.accepts(case) else failed(Problem("want_game"), run.fate, run.last_lines)


def given_to_the_tda(trial: Trial, case: Case) -> Verdict:
    """The ships may come in any order, and so may the cells of each."""
    run = trial.run(case)
    if not run.started:
        return NOT_REACHED
    if case not in VALID:
        return _only_valid_cells(trial, case)
    ships = [[counted_from(trial.origin, cell) for cell in ship] for ship in case.layout.ships]
    given = [sorted(call.cells) for call in run.calls("barco")]
    lacking = [ship for ship in ships if sorted(ship) not in given]
    if not lacking:
        return PASSED
    wrong = [ship for ship in given if ship not in map(sorted, ships)]
    expected = Problem("want_ship", None, {"cells": _listed(lacking[0]), "origin": trial.origin})
    if run.fault and len(given) < len(ships):
        return failed(expected, run.fault)
    return failed(expected, Problem("got_ships", None, {"ships": " | ".join(map(_listed, wrong))}))


def _only_valid_cells(trial: Trial, case: Case) -> Verdict:
    """A bad file that is refused, but only after its ships have broken the TDA's precondition."""
    board = {counted_from(trial.origin, cell) for cell in BOARD}
    given = [cell for call in trial.run(case).calls("barco") for cell in call.cells]
    outside = [cell for cell in given if cell not in board]
    if outside and not trial.accepts(case):
        return failed(Problem("want_validated"), Problem("got_cell", None, {"cell": outside[0]}))
    return NOT_REACHED


def _listed(cells: list[Cell]) -> str:
    return " ".join(map(str, sorted(cells))) or "-"


def _called_with(*arguments: str) -> Case:
    return PLAIN._replace(arguments=arguments)


REJECTIONS = (
    Check("few_arguments", rejected, [_called_with(), _called_with(SHIPS_FILE)]),
    Check("many_arguments", rejected, [_called_with(SHIPS_FILE, REPORT_FILE, "otro.txt")]),
    Check("missing_file", rejected, [Case(None)]),
    Check("empty_file", rejected, [Case("")]),
    Check("position", rejected, breaking("position")),
    Check("direction", rejected, breaking("direction")),
    Check("length", rejected, breaking("length")),
    Check("few_ships", rejected, breaking("incomplete")),
    Check("many_ships", rejected, breaking("sixth_ship")),
    Check("wrong_mix", rejected, breaking("surplus")),
    Check("overboard", rejected, breaking("overboard")),
    Check("overlap", rejected, breaking("overlap")),
)
ERRORS = tuple(case for check in REJECTIONS for case in check.cases)
CHECKS = (
    *REJECTIONS,
    Check("valid_files", accepted, VALID),
    Check("ship_cells", given_to_the_tda, [*VALID, *breaking("position"), *breaking("overboard")]),
)
