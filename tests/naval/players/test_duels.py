from random import Random

from naval import SHOOTERS
from naval.players.duels import solo
from tests.naval.support import LAYOUT, game_of


def test_the_arenas_referee_answers_as_the_games_does():
    heard = []

    def listening(shots, rng):
        heard.append(shots)
        return SHOOTERS["random"](shots, rng)

    shots = game_of(SHOOTERS["random"], LAYOUT, Random(0))
    assert solo(listening, LAYOUT, Random(0)).unwrap() == len(shots)
    assert heard[-1] == shots[:-1]
