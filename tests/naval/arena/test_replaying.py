import json
import shlex
from pathlib import Path
from random import Random

import pytest

from naval import replay, tournament
from naval.commands.cli import naval
from naval.players.duels import solo
from naval.players.hiders import HIDERS
from naval.players.shooters import hunt
from tests.naval.edge.support import invoke
from tests.support import is_png

pytestmark = pytest.mark.usefixtures("bots")


def pasted(table):
    """The JSON of the first command that the table prints."""
    command = next(line for line in repr(table).splitlines() if "naval replay" in line)
    return json.loads(invoke(naval, *shlex.split(command)[1:], "--json").stdout)


@pytest.mark.parametrize("layouts", HIDERS)
def test_a_replay_is_the_arenas_game(layouts):
    table = tournament(["hunt"], games=4, seed=-4, layouts=layouts, jobs=1)
    games = [replay("hunt", game, seed=-4, layouts=layouts) for game in table.games]
    assert [len(each.shots) for each in games] == table.shots["hunt"]
    assert len(games[table.worst_game("hunt") - 1].shots) == table["hunt"].worst
    assert solo(hunt, games[0].layout, Random("shooter -4")).unwrap() == len(games[0].shots)


def test_the_command_beside_a_crash_shows_the_shots_before_it():
    Path("barcos.csv").rename("Ana's ships.csv")
    table = tournament(["bots:fragile"], games=3, seed=1, layouts="Ana's ships.csv", jobs=1)
    shown = pasted(table)
    assert (shown["game"], shown["forfeit"]) == (table["bots:fragile"].forfeits[0].game, "crashed")
    assert (len(shown["shots"]), shown["layouts"]) == (20, "Ana's ships.csv")


def test_a_table_gives_the_command_for_a_bots_worst_game():
    bot = "bots:recall"
    table = tournament([bot], games=9, layouts="bots:shy", jobs=1, series=4)
    shown = pasted(table)
    assert len(shown["shots"]) == table[bot].worst
    hits = [[row, column] for row, column, outcome in shown["shots"] if outcome != "A"]
    assert sorted(hits) == sorted(cell for ship in shown["ships"] for cell in ship)


def test_the_command_lists_every_shot_and_draws_them():
    done = invoke(naval, "replay", "random", "--game", 3, "--plot", "game.png")
    shots = replay("random", 3).shots
    assert all(f"{number}. {shot}" in done.stdout for number, shot in enumerate(shots, 1))
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert is_png("game.png")
