"""What the assignment asks, section by section. advice.py has what it leaves open.

A check is a judge and the cases that it is put to. A judge looks at what the program did with one
case, and a failure says what it expected and what it got.
"""

import re
import signal
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Literal, NamedTuple

from escuadra_io.problems import printable, quoted
from escuadra_io.words import N_, _
from naval.board import BOARD, Cell
from naval.grader import cases, screen
from naval.grader.cases import GAMES, LOSS, PLAIN, VALID, WIN, Case, from_zero
from naval.grader.toolchain import OFFICIAL, VALGRIND, Build, short_report
from naval.grader.trial import Run, Trial
from naval.report import report_text

_EVIDENCE_LINES = 12
_EVIDENCE_WIDTH = 160
_MOST_STOPS = 2  # in one check; a program that hangs is not waited for on every case
_MAY_HANG = (*cases.OFF_BOARD, cases.AT_A_TERMINAL)  # on these, a hang is a matter for advice


class Verdict(NamedTuple):
    """A failure says what was `expected` and `got`, for which case and with which build.

    `evidence` is the program's or a tool's own text, and `shot` the index of the one that matters.
    A skipped check could not be decided, and `why` is a message that is translated when shown.
    """

    status: Literal["passed", "failed", "skipped"]
    expected: str = ""
    got: str = ""
    evidence: str = ""
    case: Case | None = None
    build: Build = OFFICIAL
    why: str = ""
    shot: int | None = None


def failed(expected: str, got: str, evidence: str = "", shot: int | None = None) -> Verdict:
    """Only the last lines of the evidence are kept, as it may be a whole screen."""
    lines = [line for line in evidence.splitlines() if line.strip()][-_EVIDENCE_LINES:]
    shown = "\n".join(printable(line.expandtabs(4)[:_EVIDENCE_WIDTH]) for line in lines)
    return Verdict("failed", expected, got, shown, shot=shot)


def skipped(why: str) -> Verdict:
    return Verdict("skipped", why=why)


PASSED = Verdict("passed")
NOT_REACHED = skipped(
    N_("the program did not get as far as what is checked; mend the failures first")
)
_UNFINISHED = skipped(N_("the program had to be stopped, so the check could not be finished"))
NO_CHECKER = skipped(
    N_("neither AddressSanitizer nor valgrind works here; install libasan or valgrind, on Linux")
)


@dataclass(frozen=True, eq=False)
class Check:
    """`name` is for the JSON and the CSV, `label` for a table, and `rule` says what is asked."""

    name: str
    label: str
    rule: str
    judge: Callable[[Trial, Case], Verdict]
    cases: Sequence[Case]

    def __str__(self) -> str:
        return f"{_(self.label)}: {_(self.rule)}"

    def verdict(self, trial: Trial) -> Verdict:
        """The first failure. With none, it passes if it got through its cases and decided one."""
        verdicts: list[Verdict] = []
        for case in self.cases:
            if verdicts.count(_UNFINISHED) >= _MOST_STOPS and case not in trial.runs:
                continue
            verdict = self.judge(trial, case)
            if verdict.status == "failed":
                return verdict._replace(case=verdict.case or case)
            hung = verdict == NOT_REACHED and trial.was_stopped(case) and case not in _MAY_HANG
            verdicts.append(_UNFINISHED if hung else verdict)
        for verdict in verdicts:
            if verdict not in (PASSED, NOT_REACHED):
                return verdict
        return PASSED if PASSED in verdicts else NOT_REACHED


def _unexpected_end(trial: Trial, case: Case, expected: str) -> Verdict:
    """The failure of a run that did not go as expected, with a clue to where it was."""
    run = trial.run(case)
    # A crash alone does not say where it was. The memory checker often can.
    explains = run.crash and not _no_memory_report(trial, case)
    reports = trial.explained(case).errors if explains else []
    evidence = short_report(reports[0]) if reports else run.last_lines
    fired = min(len(run.turns), len(case.shots))
    return failed(expected, run.how_it_ended, evidence, shot=fired - 1 if fired else None)


# Section 5: the build.


def _compiles(trial: Trial, case: Case) -> Verdict:
    gcc = trial.compiled(OFFICIAL)
    if gcc.code == 0 and not gcc.stopped:
        return PASSED
    command = " ".join(["gcc *.c oponente.o -o", OFFICIAL.program, *OFFICIAL.flags])
    return failed(
        _("that it compiles with {command}").format(command=command),
        str(gcc.stopped or _("gcc gave errors")),
        "\n".join(screen.plain_text(gcc.output).splitlines()[:_EVIDENCE_LINES]),
    )


COMPILES = Check(
    "compiles",
    N_("Build"),
    N_("it compiles with no errors by the text's command (5)"),
    _compiles,
    [PLAIN],
)


# Section 3.1: the arguments and the ships file.


def _rejected(trial: Trial, case: Case) -> Verdict:
    """An error return, before any game, from a program that does start one with a good file."""
    run = trial.run(case)
    expected = _("an exit code other than 0, with no crash and no game begun")
    if trial.accepts(case):
        return failed(expected, _("it accepted it and began the game"))
    if run.started and run.crash:
        got = _("it called oponente_crear with that file, and then crashed ({signal})")
        return _unexpected_end(trial, case, expected)._replace(got=got.format(signal=run.crash))
    if run.fault or run.ending.code == 0:
        return _unexpected_end(trial, case, expected)
    if not trial.accepts_a_file:
        return skipped(N_("it accepts no valid file either, so its errors prove nothing"))
    return PASSED


def accepted(trial: Trial, case: Case) -> Verdict:
    if trial.accepts(case):
        return PASSED
    return _unexpected_end(trial, case, _("that it accepts the file and begins the game"))


def _given_to_the_tda(trial: Trial, case: Case) -> Verdict:
    """The ships may come in any order, and so may the cells of each."""
    run = trial.run(case)
    given = [sorted(call.cells) for call in run.calls("barco")]
    if case not in VALID:  # it may be refused too late, with the TDA's precondition broken
        expected = _("that oponente_crear receives only ships that have been validated")
        off_board = _off_board([cell for ship in given for cell in ship], expected)
        if off_board and not trial.accepts(case):
            return off_board
        return PASSED if trial.accepts_a_file else NOT_REACHED
    if not run.started:
        return NOT_REACHED
    ships = [sorted(map(from_zero, ship)) for ship in case.layout.ships]
    lacking = [ship for ship in ships if ship not in given]
    if not lacking:
        return PASSED
    expected = _("that oponente_crear receives the ship {cells} (counting from 0)")
    expected = expected.format(cells=_listed(lacking[0]))
    if run.fault and len(given) < len(ships):
        return _unexpected_end(trial, case, expected)
    wrong = [ship for ship in given if ship not in ships]
    closest = min(wrong, key=lambda ship: abs(len(ship) - len(lacking[0])), default=[])
    return failed(expected, _("in its place it received {cells}").format(cells=_listed(closest)))


def _off_board(given: Sequence[Cell], expected: str) -> Verdict | None:
    """A failure if the TDA was given a cell off the board."""
    board = set(map(from_zero, BOARD))
    outside = [cell for cell in given if cell not in board]
    if not outside:
        return None
    return failed(expected, _("the TDA received {cell}").format(cell=outside[0]))


def _listed(ship: Sequence[Cell]) -> str:
    return " ".join(map(str, ship)) or "-"


_REJECTIONS = (
    Check(
        "few_arguments",
        N_("Too few arguments"),
        N_("it returns an error (3.1)"),
        _rejected,
        [PLAIN._replace(arguments=()), PLAIN._replace(arguments=(cases.SHIPS_FILE,))],
    ),
    Check(
        "many_arguments",
        N_("Too many arguments"),
        N_("it returns an error (3.1)"),
        _rejected,
        [PLAIN._replace(arguments=(*PLAIN.arguments, "otro.txt"))],
    ),
    Check(
        "missing_file",
        N_("Missing file"),
        N_("it returns an error (3.1.1)"),
        _rejected,
        [Case(None)],
    ),
    Check("empty_file", N_("Empty file"), N_("it returns an error (3.1.1)"), _rejected, [Case("")]),
    Check(
        "position",
        N_("Position"),
        N_("it must be valid and on the board (3.1.1)"),
        _rejected,
        cases.BAD_POSITION,
    ),
    Check(
        "direction",
        N_("Direction"),
        N_("it is N, S, E or O (3.1.1)"),
        _rejected,
        cases.BAD_DIRECTION,
    ),
    Check(
        "length", N_("Length"), N_("it must be 2, 3, 4 or 5 (3.1.1)"), _rejected, cases.BAD_LENGTH
    ),
    Check(
        "few_ships",
        N_("Too few ships"),
        N_("the fleet must have its make-up (3.1.1)"),
        _rejected,
        cases.FEW_SHIPS,
    ),
    Check(
        "many_ships",
        N_("Too many ships"),
        N_("the fleet must have its make-up (3.1.1)"),
        _rejected,
        cases.MANY_SHIPS,
    ),
    Check(
        "wrong_mix",
        N_("Wrong mix"),
        N_("one ship of 5, one of 4, two of 3 and one of 2 (3.1.1)"),
        _rejected,
        cases.WRONG_MIX,
    ),
    Check(
        "overboard",
        N_("Leaving the board"),
        N_("the whole ship must be on the map (3.1.1)"),
        _rejected,
        cases.OVERBOARD,
    ),
    Check("overlap", N_("Overlap"), N_("no ships may overlap (3.1.1)"), _rejected, cases.OVERLAP),
)
ERRORS = tuple(case for check in _REJECTIONS for case in check.cases)
_FILES = (
    *_REJECTIONS,
    Check(
        "valid_files",
        N_("Valid files"),
        N_("accepted, with ships touching or on the border (3.1.1)"),
        accepted,
        VALID,
    ),
    Check(
        "ship_cells",
        N_("Ships to the TDA"),
        N_("it receives the cells of the ships (3.4)"),
        _given_to_the_tda,
        [*VALID, *cases.BAD_POSITION, *cases.OVERBOARD],
    ),
)


# Section 3.2: whole games, turn by turn, to their end.


def _played_out(trial: Trial, case: Case) -> Verdict:
    """The game lasts as long as the fold's, and the program lives to report it."""
    run = trial.run(case)
    if not run.started:
        return NOT_REACHED
    if len(run.turns) != len(case.shots) or (run.fault and not run.report):
        return _unexpected_end(trial, case, _expected_end(case))
    return PASSED


def _expected_end(case: Case) -> str:
    if case.game.winner == "player":
        end = _("that the game ends with shot {shots} (of both sides): the player wins")
    else:
        end = _("that the game ends with shot {shots} (of both sides): the opponent wins")
    return end.format(shots=len(case.shots))


def _survivors_counted(trial: Trial, case: Case) -> Verdict:
    """Damage does not lose the game, and the report's last number is right, however worded."""
    run = trial.run(case)
    if len(run.turns) < len(case.shots):
        gave_up = run.finished and run.turns and run.turns[-1].name == "realiza"
        return _played_out(trial, case) if gave_up else NOT_REACHED
    theirs = re.findall(r"-?\d+", run.report or "")
    ours = re.findall(r"\d+", report_text(case.game))
    if len(theirs) != len(ours):
        return NOT_REACHED
    if theirs[-1] == ours[-1]:
        return PASSED
    survivors = _("surviving ships of the player, in the report: {count}")
    return failed(survivors.format(count=ours[-1]), survivors.format(count=theirs[-1][:20]))


def _player_first(trial: Trial, case: Case) -> Verdict:
    turns = trial.run(case).turns
    if not turns:
        return NOT_REACHED
    return PASSED if turns[0].name == "recibe" else _out_of_turn(1, turns[0].name)


def _alternating(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    turns = run.turns
    for shot, (before, turn) in enumerate(pairwise(turns), 2):
        if turn.name == before.name:
            return _out_of_turn(shot, turn.name)
    # A program that never sees the end fails `win` or `loss`. This one sees it a shot too late.
    if len(turns) > len(case.shots) and run.finished and turns[-1].name == "realiza":
        got = _("the opponent fired once more, with its whole fleet already sunk")
        return failed(_expected_end(case), got, shot=len(case.shots) - 1)
    return PASSED if len(turns) >= len(case.shots) else NOT_REACHED


def _out_of_turn(shot: int, call: str) -> Verdict:
    if call == "recibe":
        expected = _("that shot {shot} of the game is the opponent's")
        got = _("the player fired (oponente_recibe_disparo)")
    else:
        expected = _("that shot {shot} of the game is the player's")
        got = _("the opponent fired (oponente_realiza_disparo)")
    return failed(expected.format(shot=shot), got, shot=shot - 2 if shot > 1 else None)


def _aimed_as_typed(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    typed = [cell for cell, outcome in case.player_shots]

    def expected(cell: Cell) -> str:
        words = _("that {typed} reaches the TDA as {cell} (counting from 0)")
        return words.format(typed=cell, cell=from_zero(cell))

    if run.started and not run.received:
        return _unexpected_end(trial, case, expected(typed[0]))
    shots = zip(typed, [*typed[1:], cases.SPARE], run.received, strict=False)
    for turn, (cell, following, received) in enumerate(shots):
        if received == from_zero(following):
            got = _("the TDA received the next shot of the input: was this one taken for invalid?")
            return failed(expected(cell), got, shot=2 * turn)
        if received != from_zero(cell):
            got = _("the TDA received {cell}").format(cell=received)
            return failed(expected(cell), got, shot=2 * turn)
    return PASSED if len(run.received) >= len(typed) else NOT_REACHED


def _kept_on_board(trial: Trial, case: Case) -> Verdict:
    """The TDA must be given valid coordinates. What happens instead is the student's choice."""
    run = trial.run(case)
    if len(run.turns) < len(case.shots):
        return NOT_REACHED
    expected = _("that a shot off the board does not reach the TDA")
    off_board = _off_board(run.received, expected)
    return off_board or (_unexpected_end(trial, case, expected) if run.crash else PASSED)


def _outcome_said(trial: Trial, case: Case) -> Verdict:
    """It fails only if a result is surely not said. Words that it does not know are advice."""
    replies = sample_replies(trial)
    if not replies or trial.run(case).ending.stopped:
        return NOT_REACHED
    expected = _("that it says {word}")
    if confusion := screen.confused(replies):
        outcome, other = confusion
        got = _("what it says does not tell that from {word}").format(word=screen.WORDS[other])
        said = screen.wording(replies, outcome)
        got = got if said else _("it says nothing that it does not say for any other result")
        verdict = failed(expected.format(word=screen.WORDS[outcome]), got, said, shot=2)
        return verdict._replace(case=cases.ANSWERED[outcome])
    shots = zip(case.player_shots, trial.run(case).replies, strict=False)
    for turn, (shot, reply) in enumerate(shots):
        if screen.says(replies, shot.outcome, reply) is False:
            got = _("this time it says no result")
            return failed(expected.format(word=screen.WORDS[shot.outcome]), got, shot=2 * turn)
    return PASSED


def sample_replies(trial: Trial) -> screen.Replies | None:
    """What it prints after a shot, in three runs that differ in nothing but the answer to it."""
    runs = {outcome: trial.run(case).replies for outcome, case in cases.ANSWERED.items()}
    if any(len(replies) < 2 for replies in runs.values()):
        return None
    return {outcome: replies[1] for outcome, replies in runs.items()}


def _ends_by_itself(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    expected = _("that the program ends by itself and leaves nothing running")
    if not run.started:
        return _unexpected_end(trial, case, expected) if run.fault else NOT_REACHED
    if not case.input_ends and len(run.turns) < len(case.shots):
        return NOT_REACHED  # it reads ahead, which is a matter for advice
    if not run.finished:
        return _unexpected_end(trial, case, expected)
    for other, earlier in trial.runs.items():
        if earlier.finished and earlier.ending.left_children:
            got = _("it left child processes running, which were stopped")
            return failed(expected, got)._replace(case=other)
    # An error return would mean nothing if every game ended with one.
    if all(trial.run(game).ending.code > 0 for game in GAMES):
        return returns_zero(trial, case)
    return PASSED


def returns_zero(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if run.started and run.finished and run.ending.code != 0:
        return failed(_("exit code 0 after a game, to tell it from an error"), run.how_it_ended)
    return PASSED


_PLAY = (
    Check(
        "win",
        N_("Win"),
        N_("the game ends when the enemy fleet is sunk (3.2)"),
        _played_out,
        [WIN, cases.LONG_WIN],
    ),
    Check(
        "loss",
        N_("Loss"),
        N_("the game ends when the player's fleet is sunk (3.2)"),
        _played_out,
        [LOSS, cases.CLOSE_LOSS],
    ),
    Check(
        "close_win",
        N_("Win by one shot"),
        N_("the opponent does not fire back (3.2)"),
        _played_out,
        [cases.CLOSE_WIN],
    ),
    Check(
        "survivors",
        N_("Damaged survivors"),
        N_("a ship that is hit is not sunk (3, 3.1.2)"),
        _survivors_counted,
        [cases.SURVIVORS],
    ),
    Check(
        "player_first", N_("First shot"), N_("the player fires first (3.2)"), _player_first, [WIN]
    ),
    Check(
        "turns",
        N_("Turns"),
        N_("they alternate, one shot each, until the end (3.2)"),
        _alternating,
        GAMES,
    ),
    Check(
        "coordinates",
        N_("Coordinates"),
        N_("ROW;COLUMN, counted from 1, reach the TDA (3.2)"),
        _aimed_as_typed,
        GAMES,
    ),
    Check(
        "shots_on_board",
        N_("Shots"),
        N_("they must be within the board (3, 3.4)"),
        _kept_on_board,
        cases.OFF_BOARD,
    ),
    Check(
        "results", N_("Results"), N_("Agua, Tocado or Hundido is said (3.2)"), _outcome_said, GAMES
    ),
    Check(
        "ends",
        N_("Ending"),
        N_("the program ends by itself, with no other input (3.2, 3.3)"),
        _ends_by_itself,
        [*GAMES, cases.AT_A_TERMINAL],
    ),
)


# Section 3.1.2: the report. How its lines end is left to advice.


def _report_exact(trial: Trial, case: Case) -> Verdict:
    """A game of another length has other numbers, and has failed already."""
    run = trial.run(case)
    if run.report is None or len(run.turns) != len(case.shots) or not _got_to_the_report(run):
        return NOT_REACHED
    lines = run.report.replace("\r\n", "\n").rstrip("\n").split("\n")
    pairs = zip_longest(report_text(case.game).splitlines(), lines)
    for number, (ours, theirs) in enumerate(pairs, 1):
        if ours != theirs:
            return failed(_report_line(number, ours), _report_line(number, theirs))
    return PASSED


def _report_line(number: int, text: str | None) -> str:
    if text is None:
        return _("a report with no line {number}").format(number=number)
    return _("line {number} of the report: {text}").format(number=number, text=quoted(text, 60))


def _report_created(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if not _got_to_the_report(run):
        return NOT_REACHED
    if run.report:
        return PASSED
    expected = _("the report, in the file of the second argument")
    return failed(expected, _("the file does not exist or is empty"))


def _report_overwritten(trial: Trial, case: Case) -> Verdict:
    """Only the old text is looked for, so that a wrong report is not marked down twice."""
    run = trial.run(case)
    if not run.turns or not run.finished:
        return NOT_REACHED
    if run.report and cases.OLD_LINE in run.report:
        got = _("text of the old report is still there")
        return failed(_("the report of this game alone"), got, run.report)
    return _report_created(trial, case)


def _got_to_the_report(run: Run) -> bool:
    """Whether the program played and then left a report, or ended without one."""
    return bool(run.turns) and (run.finished or bool(run.report))


_REPORT = (
    Check(
        "report",
        N_("Report"),
        N_("it has the exact format and values (3.1.2)"),
        _report_exact,
        GAMES,
    ),
    Check(
        "report_created",
        N_("New report"),
        N_("if the file does not exist, it is created (3.1.2)"),
        _report_created,
        [WIN, LOSS],
    ),
    Check(
        "report_overwritten",
        N_("Old report"),
        N_("if the file exists, it is overwritten (3.1.2)"),
        _report_overwritten,
        [cases.OVER_A_REPORT],
    ),
)


# Sections 3.4 and 4: the opponent is destroyed, and memory is used well on every path.

_MEMORY_RULE = N_("that only valid memory is used, and all is freed before the end")
_MEMORY_GAMES = (WIN, LOSS, cases.LONG_WIN)
_IF_CRASHED = (
    cases.CLOSE_WIN,
    cases.CLOSE_LOSS,
    cases.SURVIVORS,
    cases.OVER_A_REPORT,
    cases.AT_A_TERMINAL,
)
# valgrind takes half a second to start, so it gets the first and last case of each rule.
_FOR_VALGRIND = {*_MEMORY_GAMES, *(check.cases[end] for check in _REJECTIONS for end in (0, -1))}


def _destroyed(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    expected = _("one call to oponente_destruir for each opponent created, at the end")
    if run.calls("invalido"):
        got = _("it used or destroyed an opponent not created, or already destroyed")
        return failed(expected, got)
    if not run.started or not run.finished:
        return NOT_REACHED
    created, destroyed = len(run.calls("crear")), len(run.calls("destruir"))
    if created == destroyed:
        return PASSED
    got = _("created: {created}; destroyed: {destroyed}")
    return failed(expected, got.format(created=created, destroyed=destroyed))


def _no_bad_access(trial: Trial, case: Case) -> Verdict:
    plain = trial.run(case)
    if case in _IF_CRASHED and not plain.crash:
        return NOT_REACHED
    no_report = _no_memory_report(trial, case)
    if not no_report and (errors := trial.checked(case).findings.errors):
        reports = trial.explained(case).errors or errors
        return _memory_failure(trial, _("a memory error"), reports[0])
    # An `assert` on a bad file is no fault of memory, if the checker has seen none.
    asserted = plain.ending.code == -signal.SIGABRT and case in ERRORS and not no_report
    if plain.crash and not asserted:
        return _unexpected_end(trial, case, _(_MEMORY_RULE))
    if no_report:
        return no_report
    run = trial.checked(case)
    # The sanitizer sees no read of unset memory, but it fills that memory with other rubbish.
    same_game = len(run.turns) == len(plain.turns) and run.report == plain.report
    if case in _MEMORY_GAMES and not run.ending.stopped and not same_game:
        got = _("the same game gave another result: does it read memory that was never set?")
        return _memory_failure(trial, got, run.report or "")
    if case == WIN and (errors := trial.valgrind_errors(case)):
        return _memory_failure(trial, _("a memory error"), errors[0])._replace(build=VALGRIND)
    # Error paths alone are too little of a program to pass it on.
    return PASSED if case in _MEMORY_GAMES and run.started and run.finished else NOT_REACHED


def no_leak(trial: Trial, case: Case) -> Verdict:
    no_report = _no_memory_report(trial, case)
    if no_report:
        return no_report
    run = trial.checked(case)
    if run.findings.leaks and run.finished:
        reports = trial.explained(case).leaks or run.findings.leaks
        return _memory_failure(trial, _("memory that was not freed"), reports[0])
    # After an error, the sanitizer ends the program without looking for leaks.
    looked = run.finished and not run.findings.errors
    return PASSED if looked and trial.accepts_a_file else NOT_REACHED


def _no_memory_report(trial: Trial, case: Case) -> Verdict | None:
    """Why the memory checker has nothing to say about this case, if so."""
    if not trial.checker:
        return NO_CHECKER
    if trial.checker == VALGRIND and case not in _FOR_VALGRIND and not trial.run(case).crash:
        return NOT_REACHED
    # What had to be stopped would only hang again.
    if trial.run(case).ending.stopped:
        return NOT_REACHED
    if trial.compiled(trial.checker).code != 0 or trial.checked(case).findings.broke_down:
        return skipped(N_("the memory checker could not build or run this program"))
    return None


def _memory_failure(trial: Trial, got: str, report: str) -> Verdict:
    assert trial.checker
    return failed(_(_MEMORY_RULE), got, short_report(report))._replace(build=trial.checker)


_MEMORY = (
    Check(
        "destroyed",
        N_("Opponent"),
        N_("it is destroyed with oponente_destruir (3.4, 4)"),
        _destroyed,
        [*GAMES, *ERRORS],
    ),
    Check(
        "memory_errors",
        N_("Memory errors"),
        N_("dynamic memory is used correctly (4)"),
        _no_bad_access,
        [*_MEMORY_GAMES, *ERRORS, *VALID, *cases.OFF_BOARD, *_IF_CRASHED],
    ),
    Check("leaks", N_("Leaks"), N_("no memory is lost in a game (4)"), no_leak, _MEMORY_GAMES),
    Check(
        "error_leaks",
        N_("Leaks on errors"),
        N_("nor when an error is returned (4)"),
        no_leak,
        ERRORS,
    ),
)

CHECKS = (*_FILES, *_PLAY, *_REPORT, *_MEMORY)
