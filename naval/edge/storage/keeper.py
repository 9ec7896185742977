"""Keeps the files in step with the game. A file that fails gives a note, and play goes on."""

import os
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from hashlib import sha256

from returns.pipeline import is_successful
from returns.result import Result, Success

from escuadra_io.edge.files import AnyPath, check_output
from escuadra_io.problems import Problem
from naval.edge.locks import claim
from naval.edge.memory import recall, remember
from naval.edge.resuming import saved_match
from naval.edge.saves import write_save
from naval.edge.storage.folder import Folder, remove
from naval.edge.storage.record import Record, change_record, closed, counted, read_record
from naval.play.match import Match
from naval.play.state import Note, Played, State


class Keeper:
    """The owner of one save at a time: the player's `save` for the first game, or the folder's."""

    def __init__(self, folder: Folder, ships: str | None = None, save: str | None = None) -> None:
        self.folder = folder
        self.ships = ships
        self.save = save
        self.path: str | None = None  # the save that is held
        self.safe = True  # whether the last shot reached it
        self._held = ExitStack()
        self._kept: Match | None = None
        self._resumed = False

    def keep(self, state: State) -> State:
        """Save the state's game if it has changed, and count it if it has ended."""
        match = state.match
        if not match or match == self._kept:
            return state
        state = self._finish(state, match) if match.game.winner else self._write(state, match)
        self._kept = match
        return state

    def hold(self, path: str) -> Result[Match | None, Problem]:
        """Become the one owner of a save, and read it if it exists. A finished one is let go."""
        claimed = check_output(path, self.ships).bind(lambda _: claim(path))
        found = claimed.bind(lambda _: saved_match(path, None, None, None))
        self.path = path
        self._held = claimed.value_or(ExitStack())
        self._kept = found.value_or(None)
        self._resumed = self._kept is not None
        if not is_successful(found) or (self._kept and self._kept.game.winner):
            self.close()
        return found

    def close(self) -> None:
        self._held.close()
        self.path = None

    def read(self, state: State) -> State:
        """The state with the record and the memory, which another game may have changed."""
        stored = read_record(self.folder.record)
        record = stored.value_or(Record(remembers=False))  # the player may have turned it off
        fleets = recall(self.folder.memory)
        state = replace(
            state, record=record.games, remembers=record.remembers, seen=fleets.value_or(())
        )
        state = noting(state, fleets, self.folder.memory)
        return noting(state, stored, self.folder.record)

    def _write(self, state: State, match: Match) -> State:
        if not (self.path or match.game.shots or match.hinted):
            return state  # nothing worth offering yet
        path = self.path or self.folder.new_save()
        held = Success(None) if self.path else self.hold(path)
        written = held.bind(lambda _: write_save(path, match))
        if self.safe:  # a failure is told once, or it would bury every other note
            state = noting(state, written, self.path or self.folder.games, "not_saved")
        self.safe = is_successful(written)
        return state

    def _finish(self, state: State, match: Match) -> State:
        """Count first and end the save second: a crash between them loses and doubles nothing."""
        game = match.game
        played = Played(match.level, game.winner == "player", len(game.player_shots), match.hinted)
        name = self._name(match)
        recorded = change_record(self.folder.record, partial(counted, name, played))
        if self.read(state).remembers:
            remembered = remember(self.folder.memory, match, self._resumed)
            state = noting(state, remembered, self.folder.memory)
        ended = self._end_save(match)
        if is_successful(recorded) and is_successful(ended):
            change_record(self.folder.record, partial(closed, name))
        state = noting(self.read(state), recorded, self.folder.record, "not_counted")
        state = noting(state, ended, self.path, "not_saved")
        self.close()
        self.safe = True
        return state

    def _name(self, match: Match) -> str:
        """The same each time that this game is resumed, and no other unfinished game's."""
        place = os.path.realpath(self.path or self.folder.new_save())
        return sha256(os.fsencode(f"{match.seed} {place}")).hexdigest()[:16]

    def _end_save(self, match: Match) -> Result[None, Problem]:
        if not self.path:
            return Success(None)
        return write_save(self.path, match) if self.path == self.save else remove(self.path)


def noting(
    state: State, result: Result[object, Problem], path: AnyPath | None, cost: str | None = None
) -> State:
    """The state with a note, if the result is a failure. `cost` is a phrase: what was lost."""
    if is_successful(result):
        return state
    return replace(state, note=Note(cost, result.failure(), str(path)))
