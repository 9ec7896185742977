"""What the text leaves open. These are judged like the checks, but cost no marks.

Those that look in `trial.runs` make no run of their own, so no hang is waited for again.
"""

from escuadra_io.words import N_, _
from naval.board import Outcome
from naval.grader import screen
from naval.grader.cases import (
    ANSWERED,
    AT_A_TERMINAL,
    GAMES,
    LOSS,
    OFF_BOARD,
    PLAIN,
    SINKING_AGAIN,
    SPARE,
    WIN,
    Case,
    after_one_turn,
    from_zero,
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
    sample_replies,
)
from naval.grader.trial import Trial

_SHIPS = PLAIN.ships or ""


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
    return failed(expected, run.how_it_ended)


def _asks_again(trial: Trial, case: Case) -> Verdict:
    """The bad shot costs no turn, and the next one typed is fired."""
    if not _plays(trial):
        return NOT_REACHED
    run = trial.run(case)
    after = run.turns[len(case.shots) :]
    if [call.cells for call in after] == [(from_zero(SPARE),)]:
        return PASSED
    expected = _("that it asks for the shot again, with no turn spent")
    if not after:
        return failed(expected, run.how_it_ended)
    if after[0].name == "realiza":
        return failed(expected, _("the opponent fired (oponente_realiza_disparo)"))
    got = _("it fired all the same: the TDA received {cell} (counting from 0)")
    return failed(expected, got.format(cell=after[0].cells[0]))


def _refuses_repeats(trial: Trial, case: Case) -> Verdict:
    verdict = _asks_again(trial, case)
    if verdict.status != "failed":
        return verdict
    run = trial.run(SINKING_AGAIN)
    if not (run.finished and run.report and len(run.turns) == len(SINKING_AGAIN.shots)):
        return verdict
    got = _(
        "repeating one shot wins the game: the TDA says H again for a ship that is already sunk, "
        "and the program counts it five times"
    )
    return verdict._replace(got=got, case=SINKING_AGAIN)


def _known_words(trial: Trial, case: Case) -> Verdict:
    """Where `results` could not tell, the teacher is shown what to read."""
    replies = sample_replies(trial)
    if not replies or screen.confused(replies):
        return NOT_REACHED
    said = [(outcome, screen.wording(replies, outcome)) for outcome in Outcome]
    said += zip((shot.outcome for shot in case.player_shots), trial.run(case).replies, strict=False)
    for outcome, text in said:
        if not screen.names(outcome, text) and screen.says(replies, outcome, text) is not False:
            expected = _("that it says {word}").format(word=screen.WORDS[outcome])
            got = _("other words, which may mean the same; the teacher decides")
            return failed(expected, got, screen.lines_with_words(text))
    return PASSED


def _results_stay(trial: Trial, case: Case) -> Verdict:
    """The results can be told apart in all that was printed, but not in what could be read."""
    replies = sample_replies(trial)
    if not replies or screen.confused(replies):
        return NOT_REACHED
    pages = {outcome: trial.run(answered).pages[2] for outcome, answered in ANSWERED.items()}
    confusion = screen.confused({outcome: screen.readable(page) for outcome, page in pages.items()})
    if not confusion:
        return PASSED
    expected = _("that the result is still on the screen when the next shot is asked for")
    got = _("the screen is cleared right after it; clear it first, and then say the result")
    return failed(expected, got, screen.lines_with_words(screen.wording(replies, confusion[0])))


def _shows_maps(trial: Trial, case: Case) -> Verdict:
    replies = trial.run(case).replies[:-1]
    if not replies or any(map(screen.has_map, replies)):
        return PASSED
    return failed(_("both maps before each shot (3.3)"), _("nothing like a map between the shots"))


def _announces_shots(trial: Trial, case: Case) -> Verdict:
    shots = zip(case.enemy_shots, trial.run(case).replies, strict=False)
    announced = [screen.announces(shot.cell, reply) for shot, reply in shots]
    if not _plays(trial) or sum(announced) >= len(announced) / 2:
        return PASSED
    return failed(_("that the player is told of each (3.2)"), _("no line says where it fired"))


def _says_who_won(trial: Trial, case: Case) -> Verdict:
    won, lost = trial.run(WIN), trial.run(LOSS)
    if not (_plays(trial) and won.finished and lost.finished and lost.replies):
        return NOT_REACHED
    if screen.closing_lines(won.replies) != screen.closing_lines(lost.replies):
        return PASSED
    got = _("nothing at the end tells a win from a loss")
    return failed(_("that it shows how the game ended (3.2)"), got)


def _gives_up(trial: Trial, case: Case) -> Verdict:
    if not _plays(trial):
        return NOT_REACHED
    run = trial.run(case)
    if run.finished:
        return no_leak(trial, case)
    return failed(_("that the program ends by itself and leaves nothing running"), run.how_it_ended)


def _plays(trial: Trial) -> bool:
    """Whether it gets through a game with the shots as typed; if not, that is the news."""
    typed = [from_zero(shot.cell) for shot in WIN.player_shots]
    run = trial.run(WIN)
    return run.received == typed and len(run.turns) == len(WIN.shots)


ADVICE = (
    Check(
        "result_words",
        N_("Wording of the results"),
        N_("it cannot be told whether they are said"),
        _known_words,
        [WIN],
    ),
    Check(
        "result_cleared",
        N_("Cleared result"),
        N_("it is cleared from the screen before it can be read"),
        _results_stay,
        [WIN],
    ),
    Check("maps", N_("Maps"), N_("none was seen"), _shows_maps, [WIN]),
    Check(
        "enemy_notice",
        N_("Notice of the enemy's shot"),
        N_("none was seen"),
        _announces_shots,
        [WIN],
    ),
    Check("closing_message", N_("Closing message"), N_("none was seen"), _says_who_won, [WIN]),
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
        _refuses_repeats,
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
