"""Keeps the files in step with the game. One that fails gives a note, and play goes on."""

import os
from dataclasses import replace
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
from naval.edge.storage.record import Record, change_record, read_record
from naval.edge.storage.saves import Save, agreeing, discard, open_save, read_save
from naval.edge.storage.settings import Settings, change_settings, read_settings
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.sitting.match import Match
from naval.sitting.placing import shuffled
from naval.sitting.rules import Rules
from naval.sitting.state import Battle, Debrief, Errand, Note, Offer, State, Stored
from naval.sitting.update import enter, new_game, own_layout, withdraw_offer
from naval.solver.machine_code import NumbaMissing, has_numba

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

    def agree_with(self, saved: Match) -> Result[Match, Problem]:
        return agreeing(saved, self.layout, self.level, self.seed, self.rules)


class Files:
    """A sitting's files. It holds one save at a time: `--save` first, and then the folder's."""

    def __init__(self, folder: Folder, flags: Flags) -> None:
        self._folder = folder
        self._flags = flags
        self._save: Save | None = None
        self._kept: Match | None = None  # as it was last stored
        self._safe = True  # whether the last shot reached the save
        self._losses: list[Note] = []  # of finished games
        self._settings: dict[str, object] = {}  # as they were last stored, or found

    def first_state(self) -> State:
        """What the flags ask for, or a game that was left. Flags that fail end the command."""
        flags = self._flags
        usual = self._usual()
        self._settings = _settings_of(usual)
        if flags.lang:
            self._settings["lang"] = None  # so that it is stored
        rules = usual.rules if flags.rules is None else flags.rules
        state = self._read(replace(usual, level=flags.level or usual.level, rules=rules))
        state = self._offering(state) if flags.save is None else self._from_save(state, flags.save)
        if state.no_solver and LEVELS[state.level].needs_numba:
            fail(state.no_solver)
        return state

    def follow(self, state: State) -> State:
        """Carry out the state's errand, save its game if that has changed, and count it if over."""
        if state.errand:
            state = self._obey(replace(state, errand=None), state.errand)
        match = state.match
        if match and match != self._kept:
            state = self._finish(state, match) if match.winner else self._write(state, match)
            self._kept = match
        return self._remember_settings(state)

    def farewell(self, state: State) -> list[str]:
        """What was lost of finished games, and how to go on with an unfinished one."""
        lost = [str(note) for note in self._losses]
        if not self._safe:
            return [*lost, _("The game was not saved. Next time, use --save FILE.")]
        if not self._save or not isinstance(state.phase, Battle):
            return lost
        words = ["naval", "play"]
        if self._save.path == self._flags.save:
            words += ["--save", self._save.path]
        if self._flags.lang == state.lang:
            words += ["--lang", state.lang]
        saved = _("The game is saved. To go on: {command}")
        return [*lost, saved.format(command=command_line(words))]

    def close(self) -> None:
        if self._save:
            self._save.close()
        self._save = None

    def _usual(self) -> State:
        """The state with no flag but the seed. A seed repeats a game, whatever was last played."""
        stored = read_settings(self._folder.settings)
        last = stored.value_or(Settings())
        seeded = self._flags.seed is not None
        seed = getrandbits(32) if self._flags.seed is None else self._flags.seed
        state = State(shuffled(seed), "expert", seed, seeded, lang=language(), motion=last.motion)
        if not seeded:
            state = replace(state, level=last.level or state.level, rules=last.rules)
        if not has_numba():
            why = Note(N_("numba is missing: easy and medium only, with no hints or review."))
            level = "medium" if LEVELS[state.level].needs_numba else state.level
            state = replace(state, level=level, no_solver=NumbaMissing().problem, note=why)
        return _noting(state, stored, self._folder.settings)

    def _remember_settings(self, state: State) -> State:
        """Only what has changed is written, as another game may have changed the rest."""
        now = _settings_of(state)
        changes = {name: value for name, value in now.items() if value != self._settings[name]}
        self._settings = now
        if not changes:
            return state
        done = change_settings(self._folder.settings, **changes)
        return state if state.note else _noting(state, done, self._folder.settings)

    def _from_save(self, state: State, path: str) -> State:
        flags = self._flags
        require(check_output(path, flags.ships), path)
        saved = require(self._hold(path), path)
        if not saved:
            return new_game(state, flags.layout)
        require(flags.agree_with(saved), path)
        if saved.winner:
            over = N_("{path} was already over, and will not be changed.")
            state = replace(state, note=Note(over, path=path))
        return enter(state, saved)

    def _offering(self, state: State) -> State:
        """Only games that agree with the flags are offered. The others stay for another day."""
        flags = self._flags
        games = []
        for path in self._folder.saves():
            found = read_save(path)
            state = _noting(state, found, path)
            match = found.bind(flags.agree_with).value_or(None)
            if match and not match.winner:
                games.append(Stored(path, match))
        if games:
            return replace(state, phase=Offer(tuple(games), flags.layout))
        return new_game(state, flags.layout)

    def _hold(self, path: str) -> Result[Match | None, Problem]:
        """Become the one owner of a save, and read it if it exists. A finished one is let go."""
        opened = open_save(path)
        self._save = opened.value_or(None)
        self._kept = self._save.found if self._save else None
        if self._kept and self._kept.winner:
            self.close()
        return opened.map(lambda save: save.found)

    def _read(self, state: State) -> State:
        """The state with the record and the memory, which another game may have changed."""
        stored = read_record(self._folder.record)
        record = stored.value_or(Record(remembers=False))  # the player may have turned it off
        seen = recall(self._folder.memory)
        state = replace(state, record=record.games, remembers=record.remembers)
        state = _noting(replace(state, seen=seen.value_or(())), seen, self._folder.memory)
        return _noting(state, stored, self._folder.record)

    def _write(self, state: State, match: Match) -> State:
        if not (self._save or match.shots or match.hinted):
            return state  # nothing worth offering yet
        held = Success(self._save) if self._save else open_save(self._folder.new_save())
        self._save = held.value_or(None)
        written = held.bind(lambda save: save.write(match))
        self._safe = is_successful(written)
        place = self._save.path if self._save else str(self._folder.games)
        warning = None if self._safe else Note(_NOT_SAVED, written.failure(), place)
        return replace(state, warning=warning)

    def _finish(self, state: State, match: Match) -> State:
        theirs = self._save is not None and self._save.path == self._flags.save
        losses = self._folder.finish(match, self._save, keep=theirs)
        self.close()
        self._safe = True
        notes = {
            each.what: Note(_LOST.get(each.what, ""), each.problem, each.path) for each in losses
        }
        self._losses += notes.values()
        warning = notes.get("record") or next(iter(notes.values()), None)
        return replace(self._read(state), note=None, warning=warning)

    def _obey(self, state: State, errand: Errand) -> State:
        folder = self._folder
        match errand.verb:
            case "resume":
                return self._resume(state, errand.path)
            case "review":
                self._kept = dict(state.recent)[errand.path]  # so it is not counted again
                return replace(state, phase=Debrief(self._kept))
            case "discard":
                return _noting(withdraw_offer(state), discard(errand.path), errand.path)
            case "write" | "replace":
                return self._write_layout(state, errand)
            case "switch":
                wanted = not state.remembers
                done = change_record(folder.record, lambda old: old._replace(remembers=wanted))
                return _noting(self._read(state), done, folder.record)
            case "forget":
                done = forget(folder.memory)
                erased = Note(N_("The memory is erased: the next game starts afresh."))
                return _noting(self._read(replace(state, note=erased)), done, folder.memory)
            case "read":
                found = ((path, read_save(path)) for path in folder.recent()[:_RECENT])
                recent = (
                    Stored(path, each.unwrap()) for path, each in found if is_successful(each)
                )
                return replace(self._read(state), recent=tuple(recent))

    def _resume(self, state: State, path: str) -> State:
        """The save is read again, as another game may have taken it up since it was offered."""
        found = self._hold(path)
        match = found.value_or(None)
        if match:
            return enter(state, match)
        self.close()
        gone = Note(N_("That game has ended in another window."))
        return _noting(replace(withdraw_offer(state), note=gone), found, path)

    def _write_layout(self, state: State, errand: Errand) -> State:
        """A file that the game itself uses is refused; any other is replaced only by consent."""
        path = os.path.expanduser(errand.path)  # noqa: PTH111 (Path would drop a final slash)
        given = (self._flags.ships, self._flags.save)
        stored = (self._folder.record, self._folder.memory, self._save.path if self._save else None)
        allowed = check_output(path, *given, *stored)
        if is_successful(allowed) and os.path.lexists(path) and errand.verb != "replace":
            asked = Note(N_("{path} already exists. Replace it?"), path=path)
            return replace(state, note=asked, question=Errand("replace", path))
        written = allowed.bind(lambda checked: write_file(path, f"{own_layout(state)}\n".encode()))
        done = Note(N_("Your fleet is in {path}"), path=path)
        return _noting(replace(state, note=done), written, path)


def _settings_of(state: State) -> dict[str, object]:
    return {name: getattr(state, name) for name in Settings._fields}


def _noting(state: State, done: Result[object, Problem], path: AnyPath) -> State:
    """The state with a note, if what was done has failed."""
    if is_successful(done):
        return state
    return replace(state, note=Note(problem=done.failure(), path=str(path)))
