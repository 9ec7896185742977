from random import Random

import pytest

from naval import SHOOTERS, Cell, duel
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


def test_a_seed_repeats_a_duel_and_a_game_prints_as_two_maps():
    game = duel("hunt", "parity", 4)
    assert game == duel("hunt", "parity", 4) != duel("hunt", "parity", 5)
    assert repr(game).count("1  2  3  4  5  6  7  8  9 10") == 2


def test_a_duel_refuses_an_unknown_name_and_a_repeating_player():
    with pytest.raises(ValueError, match="density"):
        duel("nobody", "hunt")
    with pytest.raises(ValueError, match="repeated"):
        duel(lambda shots, rng: Cell(1, 1), "hunt")
