"""What the text leaves open. These are judged like the checks, but cost no marks.

Those that look in `trial.runs` make no run of their own, so no hang is waited for again.
"""

from escuadra_io.words import N_, _
from naval.grader.cases import (
    AT_A_TERMINAL,
    GAMES,
    OFF_BOARD,
    PLAIN,
    SPARE,
    WIN,
    Case,
    after_one_turn,
    counted_from,
)
from naval.grader.checks import (
    ERRORS,
    NOT_REACHED,
    PASSED,
    Check,
    Verdict,
    accepted,
    failed,
    no_leak,
    returns_zero,
)
from naval.grader.trial import Trial

_SHIPS = PLAIN.ships or ""


def _counts_from_zero(trial: Trial, case: Case) -> Verdict:
    if trial.origin == 0:
        return PASSED
    expected = _("rows and columns from 0 to 9, as in the course's own oponente.o")
    return failed(expected, _("it counts from 1 in both ships and shots, and was tried that way"))


def _also_accepted(trial: Trial, case: Case) -> Verdict:
    return accepted(trial, case) if trial.accepts(PLAIN) else NOT_REACHED


def _validates_first(trial: Trial, case: Case) -> Verdict:
    run = trial.runs.get(case)
    if run and run.started and run.finished and not trial.accepts(case):
        expected = _("that oponente_crear receives only ships that have been validated")
        return failed(expected, _("it called oponente_crear, and only then returned the error"))
    return PASSED


def _closes_files(trial: Trial, case: Case) -> Verdict:
    if case in trial.runs and trial.run(case).calls("abierto"):
        return failed(_("an fclose for each fopen"), _("it ended with a file still open"))
    return PASSED


def _plain_line_ends(trial: Trial, case: Case) -> Verdict:
    report = trial.run(case).report
    if not report or report == report.replace("\r", "").rstrip("\n") + "\n":
        return PASSED
    got = _("the report ends in {end}").format(end=ascii(report[-6:]))
    return failed(_("a single \\n at the end of each line"), got)


def _answers_at_once(trial: Trial, case: Case) -> Verdict:
    """`scanf("%d;%d\\n")` waits for the shot after, which only shows at a terminal."""
    if not _plays(trial):
        return NOT_REACHED
    run = trial.run(case)
    if len(run.turns) == len(case.shots):
        return PASSED
    expected = _("that it fires once the line is read; see if scanf's format ends in white space")
    return failed(expected, run.fate)


def _asks_again(trial: Trial, case: Case) -> Verdict:
    """The bad shot costs no turn, and the next one typed is fired."""
    if not _plays(trial):
        return NOT_REACHED
    run = trial.run(case)
    after = run.turns[len(case.shots) :]
    if [call.cells for call in after] == [(counted_from(trial.origin, SPARE),)]:
        return PASSED
    expected = _("that it asks for the shot again, with no turn spent")
    if not after:
        return failed(expected, run.fate)
    if after[0].name == "realiza":
        return failed(expected, _("the opponent fired (oponente_realiza_disparo)"))
    got = _("it fired all the same: the TDA received {cell} (counting from {origin})")
    return failed(expected, got.format(cell=after[0].cells[0], origin=trial.origin))


def _gives_up(trial: Trial, case: Case) -> Verdict:
    if not _plays(trial):
        return NOT_REACHED
    run = trial.run(case)
    if run.finished:
        return no_leak(trial, case)
    return failed(_("that the program ends by itself and leaves nothing running"), run.fate)


def _plays(trial: Trial) -> bool:
    """Whether it gets through a game with the shots as typed; if not, that is the news."""
    typed = [counted_from(trial.origin, shot.cell) for shot in WIN.shots[0::2]]
    run = trial.run(WIN)
    return run.aimed == typed and len(run.turns) == len(WIN.shots)


ADVICE = (
    Check(
        "origin",
        N_("Origin"),
        N_("the number that the TDA counts from"),
        _counts_from_zero,
        [PLAIN],
    ),
    Check(
        "final_newline",
        N_("Last line"),
        N_("a ships file with no final newline, or an empty last line"),
        _also_accepted,
        [Case(_SHIPS.rstrip()), Case(f"{_SHIPS}\n")],
    ),
    Check(
        "crlf",
        N_("CRLF"),
        N_("a ships file saved on Windows"),
        _also_accepted,
        [Case(_SHIPS.replace("\n", "\r\n"))],
    ),
    Check(
        "early_opponent",
        N_("Early opponent"),
        N_("it is created before the file is validated"),
        _validates_first,
        ERRORS,
    ),
    Check("open_files", N_("Open file"), N_("it is never closed"), _closes_files, [WIN, *ERRORS]),
    Check("report_newlines", N_("Line ends"), N_("those of the report"), _plain_line_ends, [WIN]),
    Check("exit_code", N_("Exit code"), N_("it is not 0 after a game"), returns_zero, GAMES),
    Check(
        "reads_ahead",
        N_("Reading ahead"),
        N_("at a terminal, it waits for the next shot"),
        _answers_at_once,
        [AT_A_TERMINAL],
    ),
    Check(
        "repeated_shot",
        N_("Repeated shot"),
        N_("it is not asked for again"),
        _asks_again,
        [after_one_turn(f"3;2 {SPARE}")],
    ),
    Check(
        "malformed_shot",
        N_("Malformed or off-board shot"),
        N_("it is not asked for again"),
        _asks_again,
        [after_one_turn(f"hola {SPARE}"), *OFF_BOARD],
    ),
    Check(
        "end_of_input",
        N_("End of input"),
        N_("it comes before the game is over"),
        _gives_up,
        [after_one_turn("")],
    ),
)
