"""A run of the line game: it sets up the opponent, plays to the end and writes the report.

What a plain game's first prompt does not need is imported where it is used, so that the prompt
need not wait for it.
"""

from contextlib import ExitStack, closing
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, NamedTuple

import click
from returns.result import Failure

from escuadra_io.display import command_line
from escuadra_io.edge.commands import fail, require, system_language, warn
from escuadra_io.edge.files import check_output, read_bytes, write_file
from escuadra_io.problems import Problem, printable
from escuadra_io.words import N_, _, language, ngettext
from naval.board import Cell
from naval.edge.needs import require_numba
from naval.edge.reading import MEGABYTES
from naval.game import Game
from naval.layout import Layout
from naval.opponent import against
from naval.players.levels import LEVELS
from naval.report import report_text
from naval.sitting.match import Match, Position, new_match
from naval.solver.machine_code import has_numba
from naval.terminal.session import Session

if TYPE_CHECKING:
    from naval.edge.storage.saves import Save

_LONGEST_NAME = 30


class LineGame(NamedTuple):
    """What is asked for, whoever the opponent is."""

    layout: Layout
    report: str
    seed: int | None
    hints: bool

    def some_seed(self) -> int:
        return SystemRandom().getrandbits(32) if self.seed is None else self.seed


def against_level(
    asked: LineGame, level: str | None, save_path: str | None, memory: str | None
) -> None:
    """A game against the built-in opponent. None is an option that was not given."""
    with ExitStack() as held:
        save = held.enter_context(closing(_open_save(save_path))) if save_path else None
        start = _resumed(save, asked, level) or _new_match(asked, level, memory)
        shooter = LEVELS[start.level].shooter
        prior = LEVELS[start.level].hider if asked.hints else None
        held.enter_context(require_numba(shooter, prior))
        session = Session(_title(start, bool(memory)), _parting(save_path), held)
        with session.interruptible():
            game = start if start.winner else _played(start, asked.hints, session, save)
        notes = _remember(memory, game, save) if memory else []
        try:
            _finish(asked, session, game, start.enemy)
        finally:
            warn(notes, memory)  # under the last frame, which clears the screen
        click.echo(_review_tip(save_path))


def against_named(asked: LineGame, spec: str) -> None:
    """A game against the opponent that `--opponent` names, which is destroyed however it ends."""
    from naval.edge.bots.opponents import open_opponent
    from naval.sitting.jobs import for_odds

    prior = "uniform" if asked.hints else None
    parting = _("The game was not saved: --save works only without --opponent.")
    with ExitStack() as held:
        session = Session(printable(spec)[:_LONGEST_NAME], parting, held)
        background = session.background
        named = held.enter_context(open_opponent(spec, asked.layout, asked.some_seed(), background))
        held.enter_context(require_numba(named.shooter, prior))
        require(check_output(asked.report, *named.files), asked.report)
        background.prepare(named.shooter)

        def ask(game: Game) -> Cell:
            if not prior:
                return session.ask(game, None)
            job = for_odds(Position(game.player_shots, prior))
            return session.ask(game, session.odds(game, job))

        with session.interruptible():
            *_earlier, game = map(require, against(named.opponent, ask, Game(asked.layout)))
        _finish(asked, session, game, named.layout)


def _played(match: Match, hints: bool, session: Session, save: "Save | None") -> Match:
    """The match at its end. Each change is saved before it is shown."""

    def keep(match: Match) -> None:
        if save:
            require(save.write(match), save.path)

    keep(match)
    plain_opening = not (hints or match.shots or match.seen)
    first_shot = session.ask(match, None) if plain_opening else None
    from naval.terminal.turns import changes

    for changed in changes(match, session, hints, first_shot):
        keep(changed)
    return changed


def _finish(asked: LineGame, session: Session, game: Game, revealed: Layout | None) -> None:
    """The report is written before the last frame and checked after it: neither costs the other."""
    written = write_file(asked.report, report_text(game).encode())
    session.finish(game, revealed)
    require(written, asked.report)
    click.echo(_("Report: {path}").format(path=printable(asked.report)))


def _open_save(path: str) -> "Save":
    from naval.edge.storage.saves import open_save

    return require(open_save(path), path)


def _resumed(save: "Save | None", asked: LineGame, level: str | None) -> Match | None:
    """The save's match, if it has one. It carries its own copy of the memory."""
    if not save or not save.found:
        return None
    from naval.edge.storage.saves import agreeing

    if save.found.rules or save.found.resigned:
        why = N_("this game has house rules or was resigned, unlike the exercise; use: {command}")
        command = command_line(["naval", "play", "--save", save.path])
        fail(Problem.of("house_rules", why, command=command), save.path)
    match = require(agreeing(save.found, asked.layout, level, asked.seed), save.path)
    if match.winner:
        why = N_("this game was already over; to play a new one, use another --save")
        warn([Problem.of("finished_save", why)], save.path)
    return match


def _new_match(asked: LineGame, level: str | None, memory: str | None) -> Match:
    seen = _recall(memory) if memory else ()
    strongest = "expert" if has_numba() else "hard"
    return new_match(asked.layout, level or strongest, asked.some_seed(), seen)


def _recall(memory: str) -> tuple[Layout, ...]:
    from naval.edge.storage.memory import recall

    require(check_output(memory, stored=True), memory)
    return require(recall(memory), memory)


def _remember(memory: str, match: Match, save: "Save | None") -> list[Problem]:
    """A failure is only to be told: it does not undo the game."""
    from naval.edge.storage.memory import remember

    as_saved = read_bytes(Path(save.path), MEGABYTES).value_or(b"") if save else b""
    entered = remember(memory, match, bool(save and save.found), as_saved)
    if not isinstance(entered, Failure):
        return []
    cost = Problem.of("not_remembered", N_("this game's fleet did not enter the memory"))
    return [entered.failure(), cost]


def _title(match: Match, remembering: bool) -> str:
    """The level and, if it has a memory, how many of the player's fleets it knows."""
    level = LEVELS[match.level].title
    count = len(match.seen)
    if count:
        return ngettext(
            "{level}, remembers your last fleet",
            "{level}, remembers your last {count} fleets",
            count,
        ).format(level=level, count=count)
    return _("{level}, will remember your fleet").format(level=level) if remembering else level


def _parting(save: str | None) -> str:
    """For a game that is left unfinished: how to resume it, or how to save the next."""
    if not save:
        return _("The game was not saved. Next time, add --save game.json")
    advice = _("The game is saved. To resume it, repeat the command with {option}")
    return advice.format(option=command_line(["--save", save]))


def _review_tip(save: str | None) -> str:
    if not save:
        return _("To review the next game: --save FILE, and then naval review FILE")
    flags = [] if language() == system_language() else ["--lang", language()]
    command = command_line(["naval", "review", save, *flags])
    return _("Review the game with: {command}").format(command=command)
