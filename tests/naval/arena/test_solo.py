"""Debugging a bot: a game in this process, tracebacks, and the calls that a table suggests."""

import linecache
import pickle
import random
import sys
from functools import partial

import numpy as np
import pytest

import naval
from naval import CELLS, random_layout, replay, solo, tournament, unfired
from tests.naval.arena.support import typewriter

pytestmark = pytest.mark.usefixtures("bots")
LAYOUT = random_layout(1, "apart")
CELL = """\
import os, random
import numpy as np
import naval

def pick(cells, chance):
    raise LookupError(chance)

class Bot:
    def __init__(self, earlier=()):
        self.seen = [hash(layout) for layout in earlier]
    def __call__(self, shots, rng, wrecks):
        breakpoint()
        if len(wrecks) == 2:
            pick(shots, hash((shots[-1].cell, *self.seen, rng.random(), np.random.random())))
        return random.choice(naval.unfired(shots))

quits = lambda shots, rng: os._exit(rng.randrange(99))
"""


@pytest.fixture
def session(monkeypatch):
    """The variables of a notebook that has run CELL, whose lines are in no file."""
    file = "/nowhere/ipykernel_77/123.py"
    monkeypatch.setitem(linecache.cache, file, (0, None, CELL.splitlines(True), file))
    monkeypatch.setattr(sys, "breakpointhook", lambda: None)
    variables = {"__name__": "__main__"}
    exec(compile(CELL, file, "exec"), variables)
    monkeypatch.setattr(sys.modules["__main__"], "quits", variables["quits"], raising=False)
    return variables


def suggested(table):
    return [line.strip() for line in repr(table).splitlines() if line.startswith("    naval.")]


class Sweep:
    def __init__(self, step=1):
        self.left = list(CELLS[::step])

    def __call__(self, shots, rng):
        return self.left.pop(0)


@pytest.mark.parametrize(
    "layouts", ["edges", [LAYOUT, random_layout(2, "apart")]], ids=["drawn", "listed"]
)
def test_a_forfeit_shows_the_traceback_and_the_call_that_repeats_it(layouts, session, capfd):
    options = {"seed": 5, "layouts": layouts, "jobs": 1, "series": 2, "rules": "apart"}
    table = pickle.loads(pickle.dumps(tournament([session["Bot"]], games=3, **options)))
    assert 'File "<cell>", line 14, in __call__' in repr(table)
    assert "raise LookupError(chance)" in table._repr_html_()
    assert capfd.readouterr().err.count("naval.solo stops at it") == 1
    for lost, call in zip(table["Bot"].forfeits, suggested(table), strict=True):
        with pytest.raises(LookupError) as caught:
            eval(call, session)
        assert lost.reason == f"raised LookupError: {caught.value} (pick, line 6)"


def test_what_would_end_the_session_is_repeated_in_another_process(session):
    table = tournament({"mine": session["quits"]}, games=2, layouts=[LAYOUT], jobs=1)
    assert eval(suggested(table)[1], session).forfeit == table["mine"].forfeits[1].reason


def test_a_programs_worst_game_comes_with_a_call_and_solo_plays_it_too():
    table = tournament({"bot": typewriter()}, games=3, jobs=1)
    (call,) = suggested(table)
    played = eval(call, {"naval": naval})
    assert len(played.shots) == table["bot"].worst
    assert solo(typewriter(), played.layout).shots == played.shots


@pytest.mark.parametrize("rules", ["", "named", "apart"])
@pytest.mark.parametrize("shooter", ["density", "greedy"])
def test_solo_plays_the_arenas_game(shooter, rules):
    table = tournament([shooter], games=1, seed=8, jobs=1, rules=rules)
    played = solo(shooter, random_layout(8, rules=rules), seed=8, rules=rules)
    assert table.shots[shooter] == [len(played.shots)]
    assert played.shots == replay(shooter, seed=8, rules=rules).shots


def test_a_bot_changes_the_sessions_variables_and_stops_at_its_breakpoints(monkeypatch):
    def bot(shots, rng):
        log.append(len(shots))
        breakpoint()
        return rng.choice(unfired(shots))

    log, stops = [], []
    monkeypatch.setattr(sys, "breakpointhook", lambda: stops.append(len(log)))
    played = solo(bot, LAYOUT)
    assert log == [stop - 1 for stop in stops] == list(range(len(played.shots)))


def test_the_sessions_own_chance_is_left_as_it_was():
    def draws(between):
        random.seed(1)
        np.random.seed(1)
        between()
        return random.random(), np.random.random()

    assert draws(lambda: solo(Sweep, LAYOUT)) == draws(lambda: None)


def test_a_bad_shot_is_a_forfeit_as_in_a_replay():
    def bot(shots, rng):
        return None if len(shots) == 2 else random.choice(unfired(shots))

    played = solo(bot, LAYOUT, seed=4)
    assert played == replay(bot, seed=4, layouts=LAYOUT)
    assert (len(played.shots), played.forfeit) == (2, "returned None, not a cell, on shot 3")


def test_a_class_is_made_anew_for_each_game():
    table = tournament([Sweep], games=3, jobs=1)
    last_cells = [max(map(max, replay("random", game).layout.ships)) for game in table.games]
    assert table.shots["Sweep"] == [CELLS.index(cell) + 1 for cell in last_cells]
    assert table.series == 1


@pytest.mark.parametrize("bot", [partial(Sweep, step=-1), lambda: Sweep(-1), Sweep(-1)])
def test_a_class_may_be_given_its_arguments(bot):
    assert solo(bot, LAYOUT).shots[0].cell == (10, 10)


def test_a_class_that_cannot_be_called_is_told_what_it_lacks():
    class Bot:
        def shoot(self, shots, rng):
            return 1, 1

    assert "without the method __call__(self, shots, rng)" in solo(Bot, LAYOUT).forfeit


@pytest.mark.parametrize("rules", ["", "named", "apart"])
def test_a_bot_hears_only_its_own_shots_and_the_wrecks_if_it_asks(rules):
    def in_order(shots, rng):
        return CELLS[len(shots)]

    def curious(shots, rng, wrecks):
        shown[:] = wrecks
        return in_order(shots, rng)

    shown = []
    played = solo(curious, LAYOUT, rules=rules)
    assert played.shots == solo(in_order, LAYOUT, rules=rules).shots == solo(Sweep, LAYOUT).shots
    first_four = sorted(LAYOUT.ships, key=max)[:4]
    assert shown == ([tuple(sorted(ship)) for ship in first_four] if rules else [])
