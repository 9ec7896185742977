"""What the assignment asks, section by section. advice.py has what it leaves open.

A check is a judge and the cases that it is put to. A judge looks at what the program did with one
case, and a failure says what it expected and what it got.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations, zip_longest
from typing import Literal, NamedTuple

from escuadra_io.problems import quoted
from escuadra_io.words import N_, _
from naval.board import BOARD, Cell, Outcome, Shot
from naval.grader import cases
from naval.grader.cases import GAMES, LOSS, PLAIN, VALID, WIN, Case, breaking, counted_from
from naval.grader.toolchain import OFFICIAL, VALGRIND, Build, abridged
from naval.grader.trial import Run, Trial, plain_text
from naval.report import report_text

_MOST_STOPS = 2  # in one check; a program that hangs is not waited for on every case


class Verdict(NamedTuple):
    """A failure says what was `expected` and `got`, for which case and with which build.

    `evidence` is the program's or a tool's own text. A skipped check could not be decided, and
    `why` is a message that is translated when it is shown.
    """

    status: Literal["passed", "failed", "skipped"]
    expected: str = ""
    got: str = ""
    evidence: str = ""
    case: Case | None = None
    build: Build = OFFICIAL
    why: str = ""


def failed(expected: str, got: str, evidence: str = "") -> Verdict:
    return Verdict("failed", expected, got, evidence)


def skipped(why: str) -> Verdict:
    return Verdict("skipped", why=why)


PASSED = Verdict("passed")
NOT_REACHED = skipped(
    N_("the program did not get as far as what is checked; mend the failures first")
)
NO_CHECKER = skipped(
    N_("neither AddressSanitizer nor valgrind works here; install libasan or valgrind, on Linux")
)


@dataclass(frozen=True, eq=False)
class Criterion:
    """`name` is for the JSON and the CSV, `label` for a table, and `rule` says what is asked."""

    name: str
    label: str
    rule: str

    def __str__(self) -> str:
        return f"{_(self.label)}: {_(self.rule)}"


@dataclass(frozen=True, eq=False)
class Check(Criterion):
    """A criterion that is decided by running the program."""

    judge: Callable[[Trial, Case], Verdict]
    cases: Sequence[Case]

    def verdict(self, trial: Trial) -> Verdict:
        """The first failure. With none, it passes if at least one case could be decided."""
        verdicts = []
        stops = 0
        for case in self.cases:
            verdict = self.judge(trial, case)
            if verdict.status == "failed":
                return verdict._replace(case=verdict.case or case)
            verdicts.append(verdict)
            stops += trial.was_stopped(case)
            if stops == _MOST_STOPS:
                break
        return PASSED if PASSED in verdicts else verdicts[0]


def _ended_otherwise(trial: Trial, case: Case, expected: str) -> Verdict:
    """The failure of a run that did not go as expected, with a clue to where it was."""
    run = trial.run(case)
    # A crash alone does not say where it was. The memory checker often can.
    explains = run.crash and not _hindrance(trial, case)
    reports = trial.explained(case).findings.errors if explains else []
    return failed(expected, run.fate, abridged(reports[0]) if reports else run.last_lines)


# Section 5: the build.

COMPILES = Criterion(
    "compiles", N_("Build"), N_("it compiles with no errors by the text's command (5)")
)


def compiles(trial: Trial) -> Verdict:
    gcc = trial.compiled(OFFICIAL)
    if gcc.code == 0 and not gcc.stopped:
        return PASSED
    command = " ".join(["gcc *.c oponente.o -o", OFFICIAL.program, *OFFICIAL.flags])
    return failed(
        _("that it compiles with {command}").format(command=command),
        str(gcc.stopped or _("gcc gave errors")),
        "\n".join(plain_text(gcc.output).splitlines()[:12]),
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
        return _ended_otherwise(trial, case, expected)._replace(got=got.format(signal=run.crash))
    if run.fault or run.ending.code == 0:
        return _ended_otherwise(trial, case, expected)
    if not trial.accepts_a_file:
        return skipped(N_("it accepts no valid file either, so its errors prove nothing"))
    return PASSED


def accepted(trial: Trial, case: Case) -> Verdict:
    if trial.accepts(case):
        return PASSED
    return _ended_otherwise(trial, case, _("that it accepts the file and begins the game"))


def _given_to_the_tda(trial: Trial, case: Case) -> Verdict:
    """The ships may come in any order, and so may the cells of each."""
    run = trial.run(case)
    if not run.started:
        return NOT_REACHED
    given = [sorted(call.cells) for call in run.calls("barco")]
    if case not in VALID:  # it may be refused too late, with the TDA's precondition broken
        if trial.accepts(case):
            return NOT_REACHED
        expected = _("that oponente_crear receives only ships that have been validated")
        return _strays(trial, [cell for ship in given for cell in ship], expected) or NOT_REACHED
    ships = [sorted(counted_from(trial.origin, at) for at in ship) for ship in case.layout.ships]
    lacking = [ship for ship in ships if ship not in given]
    if not lacking:
        return PASSED
    expected = _("that oponente_crear receives the ship {cells} (counting from {origin})")
    expected = expected.format(cells=_listed(lacking[0]), origin=trial.origin)
    if run.fault and len(given) < len(ships):
        return _ended_otherwise(trial, case, expected)
    wrong = " | ".join(_listed(ship) for ship in given if ship not in ships)
    got = _("it is not there; the ships received that do not match are: {ships}")
    return failed(expected, got.format(ships=wrong))


def _strays(trial: Trial, given: Sequence[Cell], expected: str) -> Verdict | None:
    """A failure if the TDA was given a cell off the board."""
    board = {counted_from(trial.origin, cell) for cell in BOARD}
    outside = [cell for cell in given if cell not in board]
    if not outside:
        return None
    return failed(expected, _("the TDA received {cell}").format(cell=outside[0]))


def _listed(ship: Sequence[Cell]) -> str:
    return " ".join(map(str, ship)) or "-"


def _called_with(*arguments: str) -> Case:
    return PLAIN._replace(arguments=arguments)


_REJECTIONS = (
    Check(
        "few_arguments",
        N_("Too few arguments"),
        N_("it returns an error (3.1)"),
        _rejected,
        [_called_with(), _called_with(cases.SHIPS_FILE)],
    ),
    Check(
        "many_arguments",
        N_("Too many arguments"),
        N_("it returns an error (3.1)"),
        _rejected,
        [_called_with(cases.SHIPS_FILE, cases.REPORT_FILE, "otro.txt")],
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
        breaking("position"),
    ),
    Check(
        "direction",
        N_("Direction"),
        N_("it is N, S, E or O (3.1.1)"),
        _rejected,
        breaking("direction"),
    ),
    Check(
        "length", N_("Length"), N_("it must be 2, 3, 4 or 5 (3.1.1)"), _rejected, breaking("length")
    ),
    Check(
        "few_ships",
        N_("Too few ships"),
        N_("the fleet must have its make-up (3.1.1)"),
        _rejected,
        breaking("incomplete"),
    ),
    Check(
        "many_ships",
        N_("Too many ships"),
        N_("the fleet must have its make-up (3.1.1)"),
        _rejected,
        breaking("sixth_ship"),
    ),
    Check(
        "wrong_mix",
        N_("Wrong mix"),
        N_("one ship of 5, one of 4, two of 3 and one of 2 (3.1.1)"),
        _rejected,
        breaking("surplus"),
    ),
    Check(
        "overboard",
        N_("Leaving the board"),
        N_("the whole ship must be on the map (3.1.1)"),
        _rejected,
        breaking("overboard"),
    ),
    Check(
        "overlap", N_("Overlap"), N_("no ships may overlap (3.1.1)"), _rejected, breaking("overlap")
    ),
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
        [*VALID, *breaking("position"), *breaking("overboard")],
    ),
)


# Section 3.2: whole games, turn by turn, to their end.


def _played_out(trial: Trial, case: Case) -> Verdict:
    """The game lasts as long as the fold's, and the program lives to report it."""
    run = trial.run(case)
    if not run.started:
        return NOT_REACHED
    if len(run.turns) != len(case.shots) or (run.fault and not run.report):
        return _ended_otherwise(trial, case, _its_end(case))
    return PASSED


def _its_end(case: Case) -> str:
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
        return failed(_its_end(case), got)
    return PASSED if len(turns) >= len(case.shots) else NOT_REACHED


def _out_of_turn(shot: int, call: str) -> Verdict:
    if call == "recibe":
        expected = _("that shot {shot} of the game is the opponent's")
        got = _("the player fired (oponente_recibe_disparo)")
    else:
        expected = _("that shot {shot} of the game is the player's")
        got = _("the opponent fired (oponente_realiza_disparo)")
    return failed(expected.format(shot=shot), got)


def _aimed_as_typed(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    typed = [cell for cell, outcome in case.shots[0::2]]

    def expected(cell: Cell) -> str:
        words = _("that {typed} reaches the TDA as {cell} (counting from {origin})")
        return words.format(typed=cell, cell=counted_from(trial.origin, cell), origin=trial.origin)

    if run.started and not run.aimed:
        return _ended_otherwise(trial, case, expected(typed[0]))
    for cell, following, received in zip(typed, [*typed[1:], cases.SPARE], run.aimed, strict=False):
        if received == counted_from(trial.origin, following):
            got = _("the TDA received the next shot of the input: was this one taken for invalid?")
            return failed(expected(cell), got)
        if received != counted_from(trial.origin, cell):
            return failed(expected(cell), _("the TDA received {cell}").format(cell=received))
    return PASSED if len(run.aimed) >= len(typed) else NOT_REACHED


def _kept_on_board(trial: Trial, case: Case) -> Verdict:
    """The TDA must be given valid coordinates. What happens instead is the student's choice."""
    run = trial.run(case)
    if len(run.turns) < len(case.shots):
        return NOT_REACHED
    expected = _("that a shot off the board does not reach the TDA")
    stray = _strays(trial, run.aimed, expected)
    return stray or (_ended_otherwise(trial, case, expected) if run.crash else PASSED)


def _outcome_said(trial: Trial, case: Case) -> Verdict:
    """Each answer's word is printed after its shot, and because of that answer."""
    for shot, reply in zip(case.shots[0::2], trial.run(case).replies, strict=False):
        if not _times_said(shot.outcome, reply):
            return _unsaid(shot, _("it does not appear before the next shot"), reply)
    return _told_apart(trial)


def _told_apart(trial: Trial) -> Verdict:
    """Compares three runs that differ only in the answer to the second shot."""
    runs = {outcome: trial.run(case) for outcome, case in cases.ANSWERED.items()}
    if any(len(run.replies) < 2 for run in runs.values()):
        return NOT_REACHED
    replies = {outcome: run.replies[1] for outcome, run in runs.items()}

    def wrong(outcome: Outcome, got: str) -> Verdict:
        case = cases.ANSWERED[outcome]
        return _unsaid(case.shots[2], got, replies[outcome])._replace(case=case)

    # A legend is there whatever the answer.
    for outcome in Outcome:
        fewest = min(_times_said(outcome, reply) for reply in replies.values())
        if _times_said(outcome, replies[outcome]) == fewest:
            got = _(
                "it appears no more often than with another result, as if it were only a legend"
            )
            return wrong(outcome, got)
    # A missing `else` or `break` prints another answer's line as well.
    for outcome, other in permutations(Outcome, 2):
        if (outcome, other) == (Outcome.SUNK, Outcome.HIT):  # "Tocado", and then "Hundido"
            continue
        if _lines_saying(other, replies[outcome]) == _lines_saying(other, replies[other]):
            got = _("it also says {word}, just as when that is the result")
            return wrong(outcome, got.format(word=_WORDS[other][0]))
    return PASSED


def _unsaid(shot: Shot, got: str, reply: str) -> Verdict:
    """It shows the lines that name any result, or else the first few. Most of a reply is maps."""
    lines = reply.strip().splitlines()
    naming = [line for line in lines if any(_times_said(outcome, line) for outcome in Outcome)]
    expected = _("the word {word} after firing at {cell}")
    expected = expected.format(word=_WORDS[shot.outcome][0], cell=shot.cell)
    return failed(expected, got, "\n".join(naming or lines[:3]))


_WORDS = {
    Outcome.MISS: ("Agua",),
    Outcome.HIT: ("Tocado", "Tocaste"),
    Outcome.SUNK: ("Hundido", "Hundiste"),
}
_DENIAL = r"\b(?:no|ni|sin) (?:lo )?(?:(?:es|est[aá]|fue|has?|hay) )?"


def _times_said(outcome: Outcome, screen: str) -> int:
    """In any letter case, even spaced out or drawn out; but not as a plural, or denied.

    >>> [_times_said(Outcome.SUNK, text) for text in ("¡H U N D I D O!", "Hundiiiste un barco")]
    [1, 1]
    >>> _times_said(Outcome.SUNK, "Tocado, pero no hundido. Barcos hundidos: 2")
    0
    """
    spellings = "|".join("+ ?".join(word) for word in _WORDS[outcome])
    word = rf"(?:{spellings})(?!s\b)"
    return len(re.findall(word, screen, re.I)) - len(re.findall(_DENIAL + word, screen, re.I))


def _lines_saying(outcome: Outcome, screen: str) -> list[str]:
    return [line for line in screen.splitlines() if _times_said(outcome, line)]


def _ends_by_itself(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    expected = _("that the program ends by itself and leaves nothing running")
    if not run.started:
        return _ended_otherwise(trial, case, expected) if run.fault else NOT_REACHED
    if not case.input_ends and len(run.turns) < len(case.shots):
        return NOT_REACHED  # it reads ahead, which is a matter for advice
    if not run.finished:
        return _ended_otherwise(trial, case, expected)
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
        return failed(_("exit code 0 after a game, to tell it from an error"), run.fate)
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

_OLD_LINE = "Texto de un reporte anterior\n"
_OLD_REPORT = _OLD_LINE * 10  # longer than a report, so that writing over it is not enough


def _exact(trial: Trial, case: Case) -> Verdict:
    """A game of another length has other numbers, and has failed already."""
    run = trial.run(case)
    if run.report is None or len(run.turns) != len(case.shots) or not _came_to_report(run):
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


def _created(trial: Trial, case: Case) -> Verdict:
    run = trial.run(case)
    if not _came_to_report(run):
        return NOT_REACHED
    if run.report:
        return PASSED
    expected = _("the report, in the file of the second argument")
    return failed(expected, _("the file does not exist or is empty"))


def _overwritten(trial: Trial, case: Case) -> Verdict:
    """Only the old text is looked for, so that a wrong report is not marked down twice."""
    run = trial.run(case)
    if not run.turns or not run.finished:
        return NOT_REACHED
    if run.report and _OLD_LINE in run.report:
        got = _("text of the old report is still there")
        return failed(_("the report of this game alone"), got, run.report)
    return _created(trial, case)


def _came_to_report(run: Run) -> bool:
    """Whether the program played and then left a report, or ended without one."""
    return bool(run.turns) and (run.finished or bool(run.report))


_REPORT = (
    Check("report", N_("Report"), N_("it has the exact format and values (3.1.2)"), _exact, GAMES),
    Check(
        "report_created",
        N_("New report"),
        N_("if the file does not exist, it is created (3.1.2)"),
        _created,
        [WIN, LOSS],
    ),
    Check(
        "report_overwritten",
        N_("Old report"),
        N_("if the file exists, it is overwritten (3.1.2)"),
        _overwritten,
        [WIN._replace(old_report=_OLD_REPORT)],
    ),
)


# Sections 3.4 and 4: the opponent is destroyed, and memory is used well on every path.

_WATCHED = (WIN, LOSS, cases.LONG_WIN)
# valgrind takes half a second to start, so it gets the first and last case of each rule.
_FOR_VALGRIND = {*_WATCHED, *(check.cases[end] for check in _REJECTIONS for end in (0, -1))}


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
    hindrance = _hindrance(trial, case)
    if hindrance:
        return hindrance
    run, plain = trial.checked(case), trial.run(case)
    if run.findings.errors:
        reports = trial.explained(case).findings.errors or run.findings.errors
        return _unclean(trial, _("a memory error"), reports[0])
    # The sanitizer sees no read of unset memory, but it fills that memory with other rubbish.
    same_game = len(run.turns) == len(plain.turns) and run.report == plain.report
    if case in _WATCHED and not run.ending.stopped and not same_game:
        got = _("the same game gave another result: does it read memory that was never set?")
        return _unclean(trial, got, run.report or "")
    # Error paths alone are too little of a program to pass it on.
    return PASSED if case in _WATCHED and run.started and run.finished else NOT_REACHED


def no_leak(trial: Trial, case: Case) -> Verdict:
    hindrance = _hindrance(trial, case)
    if hindrance:
        return hindrance
    run = trial.checked(case)
    if run.findings.leaks and run.finished:
        reports = trial.explained(case).findings.leaks or run.findings.leaks
        return _unclean(trial, _("memory that was not freed"), reports[0])
    # After an error, the sanitizer ends the program without looking for leaks.
    looked = run.finished and not run.findings.errors
    return PASSED if looked and trial.accepts_a_file else NOT_REACHED


def _hindrance(trial: Trial, case: Case) -> Verdict | None:
    """Why the memory checker has nothing to say about this case, if so."""
    if not trial.checker:
        return NO_CHECKER
    if trial.checker == VALGRIND and case not in _FOR_VALGRIND:
        return NOT_REACHED
    # What had to be stopped would only hang again.
    if trial.run(case).ending.stopped:
        return NOT_REACHED
    if trial.compiled(trial.checker).code != 0 or trial.checked(case).findings.broke_down:
        return skipped(N_("the memory checker could not build or run this program"))
    return None


def _unclean(trial: Trial, got: str, report: str) -> Verdict:
    assert trial.checker
    expected = _("that only valid memory is used, and all is freed before the end")
    return failed(expected, got, abridged(report))._replace(build=trial.checker)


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
        [*_WATCHED, *ERRORS, *VALID, *cases.OFF_BOARD],
    ),
    Check("leaks", N_("Leaks"), N_("no memory is lost in a game (4)"), no_leak, _WATCHED),
    Check(
        "error_leaks",
        N_("Leaks on errors"),
        N_("nor when an error is returned (4)"),
        no_leak,
        ERRORS,
    ),
)

CHECKS = (*_FILES, *_PLAY, *_REPORT, *_MEMORY)
