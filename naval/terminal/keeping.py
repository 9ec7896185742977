"""What the line game keeps, if asked to: `--save` and `--memory`.

Their modules are imported where they are used, as a plain game must not wait for filelock.
"""

from contextlib import ExitStack
from dataclasses import replace
from random import getrandbits

from returns.result import Failure

from escuadra_io.edge.files import check_output
from escuadra_io.legacy import Voice
from escuadra_io.problems import Problem
from naval.game import Game
from naval.layout import Layout
from naval.play.match import Match, new_match
from naval.players.levels import DEFAULT_LEVEL


class Keeping(ExitStack):
    """The two files, either of which may be None. The save is this game's until the `with` ends."""

    def __init__(self, save: str | None, memory: str | None, voice: Voice) -> None:
        super().__init__()
        self._save = save
        self._memory = memory
        self._voice = voice
        self._resumed: Match | None = None

    def start(self, layout: Layout, level: str | None, seed: int | None) -> Match:
        """The saved match or, if there is none, a new one. None is an option not given."""
        if self._save:
            from naval.edge.storage.saves import agreeing, open_save

            self._held = self._voice.require(open_save(self._save), self._save)
            self.callback(self._held.close)
            if self._held.found:
                saved = agreeing(self._held.found, layout, level, seed)
                self._resumed = self._voice.require(saved, self._save)
        if self._resumed:
            if self._resumed.game.winner:
                self._voice.warn([Problem("finished_save")], self._save)
            return self._resumed  # it has its own copy of the memory
        if seed is None:
            seed = getrandbits(32)
        return new_match(layout, level or DEFAULT_LEVEL, seed, self._recall())

    def record(self, start: Match, game: Game) -> None:
        """Saves this state of the match. A save that was already finished is left alone."""
        if self._save and not start.game.winner:
            self._voice.require(self._held.write(replace(start, game=game)), self._save)

    def learn(self, start: Match, game: Game) -> list[Problem]:
        """After the last `record`. A failure is only to be told: it does not undo the game."""
        if self._memory:
            from naval.edge.storage.memory import remember

            entered = remember(self._memory, replace(start, game=game), bool(self._resumed))
            if isinstance(entered, Failure):
                return [entered.failure(), Problem("not_remembered")]
        return []

    def _recall(self) -> tuple[Layout, ...]:
        if not self._memory:
            return ()
        from naval.edge.storage.memory import recall

        self._voice.require(check_output(self._memory), self._memory)
        return self._voice.require(recall(self._memory), self._memory)
