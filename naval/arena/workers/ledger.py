"""The results of a tournament as they come in."""

from array import array
from collections.abc import Iterator
from itertools import compress, count

from naval.arena.rounds import game_seed
from naval.arena.setups import Setup
from naval.arena.workers.batches import Batch
from naval.players.scores import Forfeit, Record
from naval.views.standings import Standings

_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 200


class Ledger:
    """The results so far, at a byte for each game and shooter. It also sizes the next batch."""

    def __init__(self, setup: Setup, games: int) -> None:
        self.done = 0
        self._setup = setup
        self._batch_size = 1
        self._played = bytearray(games)
        self._shots = {name: bytearray(games) for name in setup.entrants}
        self._seconds = dict.fromkeys(self._shots, 0.0)
        self._forfeits: dict[str, list[Forfeit]] = {name: [] for name in self._shots}

    def batches(self) -> Iterator[range]:
        """Short enough that Ctrl-C loses little, long enough that sending them costs little."""
        left = range(1, len(self._played) + 1)
        while left:
            batch = left[: self._batch_size]
            left = left[len(batch) :]
            yield batch

    def enter(self, batch: Batch) -> None:
        place = slice(batch.games.start - 1, batch.games.stop - 1)
        for name, scores in zip(self._shots, batch.scores, strict=True):
            self._shots[name][place] = (score.shots for score in scores)
            self._seconds[name] += sum(score.seconds for score in scores)
            self._forfeits[name] += (
                Forfeit(game, game_seed(self._setup.seed, game), score.foul)
                for game, score in zip(batch.games, scores, strict=True)
                if score.foul
            )
        # Marked last, so that a batch cut short by Ctrl-C counts for nobody.
        self._played[place] = [True] * len(batch.games)
        self.done += len(batch.games)
        fitting = int(len(batch.games) * _BATCH_SECONDS / max(batch.seconds, 1e-6))
        self._batch_size = max(1, min(fitting, 2 * self._batch_size, _LARGEST_BATCH))

    def standings(self, stopped: str) -> Standings:
        records = {name: self._record(name) for name in self._shots}
        games = array("I", compress(count(1), self._played))
        setup = self._setup
        return Standings(
            records, games, setup.seed, setup.hiding.name, stopped, setup.series, setup.replays
        )

    def _record(self, name: str) -> Record:
        shots = bytes(compress(self._shots[name], self._played))
        forfeits = (lost for lost in self._forfeits[name] if self._played[lost.game - 1])
        return Record(shots, self._seconds[name], tuple(sorted(forfeits)))
