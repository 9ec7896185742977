"""Keeps the files in step with the game. A file that fails gives a note, and play goes on."""

from dataclasses import replace

from returns.pipeline import is_successful
from returns.result import Result, Success

from escuadra_io.edge.files import AnyPath, check_output
from escuadra_io.problems import Problem
from naval.edge.storage.folder import Folder
from naval.edge.storage.memory import recall
from naval.edge.storage.record import Record, read_record
from naval.edge.storage.saves import Save, open_save
from naval.play.match import Match
from naval.play.state import Note, State


class Keeper:
    """The owner of one save at a time: the player's `save` for the first game, or the folder's."""

    def __init__(self, folder: Folder, ships: str | None = None, save: str | None = None) -> None:
        self.folder = folder
        self.ships = ships
        self.save = save
        self.safe = True  # whether the last shot reached it
        self._held: Save | None = None
        self._kept: Match | None = None

    def keep(self, state: State) -> State:
        """Save the state's game if it has changed, and count it if it has ended."""
        match = state.match
        if not match or match == self._kept:
            return state
        state = self._finish(state, match) if match.game.winner else self._write(state, match)
        self._kept = match
        return state

    @property
    def path(self) -> str | None:
        return self._held.path if self._held else None

    def hold(self, path: str) -> Result[Match | None, Problem]:
        """Become the one owner of a save, and read it if it exists. A finished one is let go."""
        opened = check_output(path, self.ships).bind(lambda _: open_save(path))
        self._held = opened.value_or(None)
        self._kept = self._held.found if self._held else None
        if self._kept and self._kept.game.winner:
            self.close()
        return opened.map(lambda save: save.found)

    def close(self) -> None:
        if self._held:
            self._held.close()
        self._held = None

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
        written = self._held.write(match) if self._held else held
        if self.safe:  # a failure is told once, or it would bury every other note
            state = noting(state, written, self.path or self.folder.games, "not_saved")
        self.safe = is_successful(written)
        return state

    def _finish(self, state: State, match: Match) -> State:
        losses = self.folder.finish(match, self._held, keep=self.path == self.save)
        state = self.read(state)
        for what, path, problem in losses:
            cost = {"record": "not_counted", "save": "not_saved"}.get(what)
            state = replace(state, note=Note(cost, problem, path))
        self.close()
        self.safe = True
        return state


def noting(
    state: State, result: Result[object, Problem], path: AnyPath | None, cost: str | None = None
) -> State:
    """The state with a note, if the result is a failure. `cost` is a phrase: what was lost."""
    if is_successful(result):
        return state
    return replace(state, note=Note(cost, result.failure(), str(path)))
