"""Keeps the files in step with the game. One that fails gives a note, and play goes on."""

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from random import getrandbits
from typing import NamedTuple

from returns.pipeline import is_successful
from returns.result import Result, Success

from escuadra_io.display import command_line
from escuadra_io.edge.commands import fail, require
from escuadra_io.edge.files import AnyPath, check_output, write_file
from escuadra_io.problems import Problem
from escuadra_io.words import N_, _, language
from naval.edge.storage.folder import Folder
from naval.edge.storage.memory import forget, recall
from naval.edge.storage.record import Record, change_record, read_record, with_score
from naval.edge.storage.saves import Save, agreeing, discard, open_save, read_save
from naval.edge.storage.settings import Settings, change_settings, read_settings
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.sitting.daily import as_of, daily_match
from naval.sitting.flow import Sitting, sitting_of
from naval.sitting.match import Match
from naval.sitting.progress import Score, counted_days, fingerprint, score_in
from naval.sitting.rules import Rules
from naval.solver.machine_code import NumbaMissing, has_numba
from naval.tui.state import Note, Stored, Terminal, enter, new_game

_RECENT = 5  # games on offer for review
_NOT_SAVED = N_("The game is not being saved.")
_LOST = {"record": N_("The game is not in the record."), "save": _NOT_SAVED}


class Flags(NamedTuple):
    """The command line. None is an option that was not given."""

    ships: str | None = None
    layout: Layout | None = None  # as read from `ships`
    level: str | None = None
    seed: int | None = None
    save: str | None = None
    rules: Rules | None = None
    lang: str | None = None
    day: date | None = None  # of `naval daily`

    def agree_with(self, saved: Match) -> Result[Match, Problem]:
        return agreeing(saved, self.layout, self.level, self.seed, self.rules)


class Files:
    """A sitting's files. It holds one save at a time: `--save` first, and then the folder's."""

    def __init__(
        self, folder: Folder, flags: Flags, now: Callable[[], datetime] = datetime.now
    ) -> None:
        self._now = now
        self._folder = folder
        self._flags = flags
        self._save: Save | None = None
        self._kept: Match | None = None  # as it was last stored
        self._safe = True  # whether the last shot reached the save
        self._losses: list[Note] = []  # of finished games
        self._settings: dict[str, object] = {}  # as they were last stored, or found

    def opening(self) -> Terminal:
        """What the flags ask for, or a game that was left. Flags that fail end the command."""
        flags = self._flags
        usual = self._usual()
        self._settings = _settings_of(usual)
        if flags.lang:
            self._settings["lang"] = None  # so that it is stored
        level = flags.level or usual.sitting.level
        rules = usual.sitting.rules if flags.rules is None else flags.rules
        terminal = self._read(replace(usual, sitting=Sitting(level=level, rules=rules)))
        terminal = replace(terminal, unscored=self._folder.unscored(terminal.record))
        if flags.day:
            return require(self._daily(terminal, flags.day), self._folder.day_save(flags.day))
        if flags.save is None:
            terminal = self._offering(new_game(terminal, flags.layout))
        else:
            terminal = self._from_save(terminal, flags.save)
        if terminal.no_solver and LEVELS[terminal.sitting.level].needs_numba:
            fail(terminal.no_solver)
        return terminal

    def follow(self, terminal: Terminal) -> Terminal:
        """Save the match if it has changed, count it if it is over, and store the settings."""
        now = self._now()
        match = terminal.sitting.match and as_of(terminal.sitting.match, now)
        sitting = replace(terminal.sitting, match=match)
        terminal = replace(terminal, sitting=sitting, today=now.date())
        if match and match != self._kept:
            keep = self._finish if match.winner else self._write
            terminal = (self._refile if match.overtime else keep)(terminal, match)
            self._kept = match
        if match in terminal.unscored and (score := score_in(terminal.sitting)):
            terminal = self.score(terminal, score)
        return self._store_settings(terminal)

    def todays_board(self, terminal: Terminal) -> Terminal:
        today = self._now().date()
        opened = self._daily(terminal, today)
        return _noting(opened.value_or(terminal), opened, self._folder.day_save(today))

    def score(self, terminal: Terminal, score: Score) -> Terminal:
        """The figures reach the record. If they cannot, the next start works them out again."""
        change_record(self._folder.record, partial(with_score, score))
        others = tuple(match for match in terminal.unscored if fingerprint(match) != score.game)
        return self._read(replace(terminal, unscored=others))

    def resume(self, terminal: Terminal) -> Terminal:
        """The game on offer. It is read again, as another window may have taken it up."""
        path = terminal.unfinished[0].path
        found = self._hold(path)
        match = found.value_or(None)
        if match:
            return enter(terminal, match)
        self.close()
        gone = Note(N_("That game has ended in another window."))
        others = terminal.unfinished[1:]
        return _noting(replace(terminal, unfinished=others, note=gone), found, path)

    def discard(self, terminal: Terminal) -> Terminal:
        """Delete the game on offer."""
        path = terminal.unfinished[0].path
        return _noting(replace(terminal, unfinished=terminal.unfinished[1:]), discard(path), path)

    def with_recent(self, terminal: Terminal) -> Terminal:
        """The terminal with all that the record's page shows."""
        found = (read_save(path).value_or(None) for path in self._folder.recent()[:_RECENT])
        return replace(self._read(terminal), recent=tuple(filter(None, found)))

    def review(self, terminal: Terminal, match: Match) -> Terminal:
        """Open a recent game. It is not counted again, and changes nothing about the next."""
        self._kept = match
        chosen = terminal.sitting
        sitting = replace(sitting_of(match), level=chosen.level, rules=chosen.rules)
        return replace(terminal, sitting=sitting, unfinished=())

    def switch_memory(self, terminal: Terminal) -> Terminal:
        wanted = not terminal.remembers
        done = change_record(self._folder.record, lambda old: old._replace(remembers=wanted))
        return _noting(self._read(terminal), done, self._folder.record)

    def erase_memory(self, terminal: Terminal) -> Terminal:
        done = forget(self._folder.memory)
        erased = Note(N_("The memory is erased: the next game starts afresh."))
        return _noting(self._read(replace(terminal, note=erased)), done, self._folder.memory)

    def write_layout(self, terminal: Terminal, name: str, replacing: bool = False) -> Terminal:
        """A file that the game itself uses is refused; any other is replaced only by consent."""
        path = os.path.expanduser(name)  # noqa: PTH111 (Path would drop a final slash)
        given = (self._flags.ships, self._flags.save)
        stored = (self._folder.record, self._folder.memory, self._save.path if self._save else None)
        allowed = check_output(path, *given, *stored)
        if is_successful(allowed) and os.path.lexists(path) and not replacing:
            question = Note(N_("{path} already exists. Replace it?"), path=path)
            if_yes = partial(self.write_layout, name=name, replacing=True)
            return replace(terminal, note=question, if_yes=if_yes)
        written = allowed.bind(lambda checked: write_file(path, f"{terminal.layout}\n".encode()))
        done = Note(N_("Your fleet is in {path}"), path=path)
        return _noting(replace(terminal, note=done), written, path)

    def farewell(self, terminal: Terminal) -> list[str]:
        """What was lost of finished games, and how to go on with an unfinished one."""
        lost = [str(note) for note in self._losses]
        if not self._safe:
            return [*lost, _("The game was not saved. Next time, use --save FILE.")]
        if not self._save or terminal.phase != "battle":
            return lost
        words = ["naval", "play"]
        day = terminal.match.day
        if self._save.path == self._flags.save:
            words += ["--save", self._save.path]
        elif day and self._save.path == self._folder.day_save(day):
            words = ["naval", "daily"] + (["--date", str(day)] if day != terminal.today else [])
        if self._flags.lang == terminal.lang:
            words += ["--lang", terminal.lang]
        saved = _("The game is saved. To go on: {command}")
        return [*lost, saved.format(command=command_line(words))]

    def close(self) -> None:
        if self._save:
            self._save.close()
        self._save = None

    def _usual(self) -> Terminal:
        """With no flag but the seed. A seed repeats a game, whatever was last played."""
        stored = read_settings(self._folder.settings)
        last = stored.value_or(Settings())
        given = self._flags.seed
        chosen = last if given is None else Settings()
        level = chosen.level or "medium"
        if LEVELS[level].needs_numba and not has_numba():
            level = "medium"
        terminal = Terminal(
            Sitting(level=level, rules=chosen.rules),
            seed=getrandbits(32) if given is None else given,
            seeded=given is not None,
            lang=language(),
            motion=last.motion,
            today=self._now().date(),
        )
        if not has_numba():
            why = Note(N_("numba is missing: there is no expert level, hint or review."))
            terminal = replace(terminal, no_solver=NumbaMissing().problem, note=why)
        return _noting(terminal, stored, self._folder.settings)

    def _store_settings(self, terminal: Terminal) -> Terminal:
        """Only what has changed is written, as another game may have changed the rest."""
        now = _settings_of(terminal)
        changes = {name: value for name, value in now.items() if value != self._settings[name]}
        self._settings = now
        if not changes:
            return terminal
        done = change_settings(self._folder.settings, **changes)
        return terminal if terminal.note else _noting(terminal, done, self._folder.settings)

    def _from_save(self, terminal: Terminal, path: str) -> Terminal:
        flags = self._flags
        require(check_output(path, flags.ships, stored=True), path)
        saved = require(self._hold(path), path)
        if not saved:
            return new_game(terminal, flags.layout)
        require(flags.agree_with(saved), path)
        if saved.winner:
            over = N_("{path} was already over, and will not be changed.")
            terminal = replace(terminal, note=Note(over, path=path))
        return enter(terminal, saved)

    def _daily(self, terminal: Terminal, day: date) -> Result[Terminal, Problem]:
        """The first try at that day's board: a new one, one that was left, or its result."""
        terminal = self._read(terminal)
        practice = day != self._now().date() or day in counted_days(terminal.record)
        new = daily_match(day, practice)
        self.close()
        found = self._hold(self._folder.day_save(day))
        return found.map(lambda saved: enter(terminal, as_of(saved or new, self._now())))

    def _offering(self, terminal: Terminal) -> Terminal:
        """Only games that agree with the flags are offered. The others stay for another day."""
        games = []
        for path in self._folder.saves():
            found = read_save(path)
            terminal = _noting(terminal, found, path)
            match = found.bind(self._flags.agree_with).value_or(None)
            if match and not match.winner:
                games.append(Stored(path, match))
        return replace(terminal, unfinished=tuple(games))

    def _hold(self, path: str) -> Result[Match | None, Problem]:
        """Become the one owner of a save, and read it if it exists. A finished one is let go."""
        opened = open_save(path)
        self._save = opened.value_or(None)
        self._kept = self._save.found if self._save else None
        if self._kept and self._kept.winner:
            self.close()
        return opened.map(lambda save: save.found)

    def _read(self, terminal: Terminal) -> Terminal:
        """With the record and the memory, which another game may have changed."""
        stored = read_record(self._folder.record)
        record = stored.value_or(Record(remembers=False))  # the player may have turned it off
        memory = recall(self._folder.memory)
        terminal = replace(
            terminal, record=record.games, remembers=record.remembers, memory=memory.value_or(())
        )
        terminal = _noting(terminal, memory, self._folder.memory)
        return _noting(terminal, stored, self._folder.record)

    def _write(self, terminal: Terminal, match: Match) -> Terminal:
        if not (self._save or match.shots or match.hinted):
            return terminal  # nothing worth offering yet
        held = Success(self._save) if self._save else open_save(self._folder.new_save())
        self._save = held.value_or(None)
        written = held.bind(lambda save: save.write(match))
        self._safe = is_successful(written)
        place = self._save.path if self._save else str(self._folder.games)
        warning = None if self._safe else Note(_NOT_SAVED, written.failure(), place)
        return replace(terminal, warning=warning)

    def _finish(self, terminal: Terminal, match: Match) -> Terminal:
        kept = self._flags.save, match.day and self._folder.day_save(match.day)
        keep = self._save is not None and self._save.path in kept
        losses = self._folder.finish(match, self._save, keep)
        self.close()
        self._safe = True
        notes = {
            each.what: Note(_LOST.get(each.what, ""), each.problem, each.path) for each in losses
        }
        self._losses += notes.values()
        warning = notes.get("record") or next(iter(notes.values()), None)
        terminal = replace(self._read(terminal), unscored=(match, *terminal.unscored))
        return replace(terminal, note=None, if_yes=None, warning=warning)

    def _refile(self, terminal: Terminal, match: Match) -> Terminal:
        """Shots after a loss are kept with the recent game, and change no result."""
        return _noting(terminal, self._folder.file(match), self._folder.finished)


def _settings_of(terminal: Terminal) -> dict[str, object]:
    sitting = terminal.sitting
    return Settings(terminal.lang, sitting.level, sitting.rules, terminal.motion)._asdict()


def _noting(terminal: Terminal, done: Result[object, Problem], path: AnyPath) -> Terminal:
    """The terminal with a note, if what was done has failed."""
    if is_successful(done):
        return terminal
    return replace(terminal, note=Note(problem=done.failure(), path=str(path)))
