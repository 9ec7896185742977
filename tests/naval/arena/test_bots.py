"""Other people's shooters and hiders: Python functions, and programs in any language."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from naval import (
    CELLS,
    SHOOTERS,
    Cell,
    Layout,
    random_layout,
    read_layout,
    replay,
    tournament,
    unfired,
)
from naval.commands.cli import naval
from naval.players.hiders import uniform
from tests.naval.arena.support import TYPEWRITER, rows_of, typewriter
from tests.naval.edge.support import invoke
from tests.naval.support import game_of
from tests.support import EXAMPLES, posix_only

pytestmark = pytest.mark.usefixtures("bots")
FOULS = [
    (lambda shots: 1 / 0, "raised ZeroDivisionError"),
    (lambda shots: sys.exit(), "raised SystemExit"),
    (lambda shots: shots[0].cell, "repeated the cell"),
    (lambda shots: (0, 11), "fired off the board at 0;11 on shot 2"),
    (lambda shots: None, "returned None"),
    (lambda shots: os._exit(3), "exited with code 3"),
]


def test_a_foul_forfeits_that_game_alone():
    fouls = [foul for foul, _ in FOULS]

    def learner(earlier):
        """It fouls in every other game, each time in another way."""

        def bot(shots, rng):
            if len(shots) == 1 and len(earlier) % 2 == 0:
                return fouls[len(earlier) // 2](shots)
            return rng.choice(unfired(shots))

        return bot

    table = tournament([learner, "random"], games=2 * len(FOULS), jobs=1, limit=60)
    for lost, (_, reason) in zip(table["learner"].forfeits, FOULS, strict=True):
        assert reason in lost.reason
    assert table.shots["learner"][::2] == [100] * len(FOULS)
    assert table.shots["learner"][1::2] == table.shots["random"][1::2]


def test_a_bot_that_calls_the_solver_is_within_the_limits():
    def late(shots, rng):
        return SHOOTERS["greedy" if len(shots) >= 20 else "random"](shots, rng)

    def in_its_child(shots, rng):
        assert shots or "numba" not in sys.modules
        return late(shots, rng)

    table = tournament({"late": in_its_child}, games=1, jobs=1)
    assert table["late"].forfeits == ()
    assert table.shots["late"] == [len(game_of(late, random_layout(0), Random("shooter 0")))]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import os; os._exit(0)", "cannot be loaded: its process ended"),
        ("1 / 0", r"cannot be loaded: ZeroDivisionError: .* \(mine.py, line 1\)"),
    ],
)
def test_a_bot_that_does_not_load_is_refused(code, cause):
    Path("mine.py").write_text(code)
    with pytest.raises(ValueError, match=f"mine:shoot: {cause}"):
        tournament(["mine:shoot"])


@pytest.mark.parametrize("spec", ["mine/random.py", "mine/v1.2.py"])
def test_a_path_means_that_file_whatever_its_name_and_finds_the_modules_beside_it(spec):
    Path("mine").mkdir()
    file = Path(spec)
    file.with_name("opening.py").write_text("COLUMN = 2")
    file.write_text(
        "import random, opening\nshoot = lambda *_: (random.randint(3, 3), opening.COLUMN)"
    )
    assert replay(f"{spec}:shoot").shots[0].cell == (3, 2)


def test_a_path_that_is_not_there_is_never_taken_for_a_module():
    with pytest.raises(ValueError, match="the file does not exist"):
        replay("mine/random.py:choice")


def test_a_foul_is_worded_in_the_language_of_the_command_and_json_is_not():
    Path("mine.py").write_text("def shoot(shots, rng): 1 / 0")
    table = invoke(naval, "arena", "mine:shoot", "--games", 1, "--lang", "es").stdout
    assert "partida 1: lanzó ZeroDivisionError: division by zero (mine.py, línea 1)" in table
    assert "|     def shoot(shots, rng): 1 / 0" in table
    shown = invoke(naval, "replay", "mine:shoot", "--json", "--lang", "es").stdout
    assert json.loads(shown)["forfeit"].endswith("division by zero (mine.py, line 1)")


# Programs.


def typed_at(layout):
    return game_of(lambda shots, rng: CELLS[len(shots)], layout, None)


def test_a_program_hears_new_then_each_answer_and_at_last_the_end_of_input():
    table = tournament([typewriter()], games=2, seed=-7, layouts="barcos.csv", jobs=1)
    answers = [outcome for _, outcome in typed_at(read_layout("barcos.csv").unwrap())]
    heard = Path("heard").read_text().splitlines()
    seeds = [int(line.removeprefix("new ")) for line in heard if line.startswith("new ")]
    assert heard == [f"new {seeds[0]}", *answers, f"new {seeds[1]}", *answers, "end"]
    assert all(0 <= seed < 2**31 for seed in seeds)
    assert seeds[0] != seeds[1]
    assert list(table.shots.values()) == [[len(answers)] * 2]


@pytest.mark.parametrize(
    ("foul", "reason"),
    [
        ("print('hola')", "wrote 'hola', not row;column, on shot 2"),
        ("while 1: os.write(1, b'x' * 999)", "wrote 'xxx"),
        ("sys.exit(3)", "exited with code 3 on shot 2"),
        ("os.close(1); time.sleep(99)", "closed its output on shot 2"),
        pytest.param("os.kill(os.getpid(), 9)", "crashed (SIGKILL) on shot 2", marks=posix_only),
        ("print('1;1')", "repeated the cell 1;1 on shot 2"),
    ],
)
def test_a_foul_forfeits_that_game_and_the_program_starts_again(foul, reason):
    table = tournament({"bot": typewriter(foul)}, games=3, seed=2, jobs=1)
    honest = [len(typed_at(replay("random", game, seed=2).layout)) for game in table.games]
    lost = {each.game: each.reason for each in table["bot"].forfeits}
    assert list(lost) == [2]
    assert all(each.startswith(reason) for each in lost.values())
    assert table.shots["bot"] == [100 if game in lost else honest[game - 1] for game in (1, 2, 3)]


@pytest.mark.parametrize("rules", ["", "named", "apart"])
def test_a_program_hears_of_a_sunk_ship_only_if_it_asks_and_the_rules_show_it(rules):
    layout = random_layout(1, "apart")
    assert replay(typewriter(), layouts=layout, rules=rules).shots == typed_at(layout)
    assert set(Path("heard").read_text().split()[2:]) == {"A", "T", "H", "end"}
    asking = """    if line == "H\\n" and sunk < 5:
        print("wreck", flush=True)
        open("wrecks", "a").write(sys.stdin.readline())
    if sunk < 5:"""
    Path("my bot.py").write_text(TYPEWRITER.replace("    if sunk < 5:", asking))
    assert replay(typewriter(), layouts=layout, rules=rules).shots == typed_at(layout)
    sunk = sorted(layout.ships, key=max)[:4]
    told = [" ".join(map(str, sorted(ship))) if rules else "" for ship in sunk]
    assert Path("wrecks").read_text().splitlines() == told


def at_the_fifth_h(code):
    """The typewriter, with something more to do once the fleet is sunk."""
    spec = typewriter()
    Path("my bot.py").write_text(
        TYPEWRITER.replace("    shot += 1", f"    else: {code}\n    shot += 1")
    )
    return {"bot": spec}


def test_a_program_that_answers_the_fifth_h_is_told_so_in_every_game_and_its_replay():
    shooters = at_the_fifth_h("print('5;5', flush=True)")
    reasons = [lost.reason for lost in tournament(shooters, games=3, jobs=1)["bot"].forfeits]
    assert reasons == ["wrote '5;5' after the fifth H, where it must wait for `new`"] * 3
    assert replay(shooters["bot"], game=2).forfeit == reasons[1]


def test_a_last_word_that_waited_in_a_buffer_is_blamed_on_the_game_before(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (lost,) = tournament(at_the_fifth_h("print('won')"), games=2, jobs=1)["bot"].forfeits
    assert lost.reason.startswith("wrote 'won' between the last game's fifth H and")


def test_junk_after_asking_for_a_wreck_is_blamed_on_no_game_before():
    Path("asks.py").write_text("input(); print('wreck'); input(); print('none yet')")
    asks = "exec:" + shlex.join([sys.executable, "-Su", "asks.py"])
    assert str(replay(asks).forfeit) == "wrote 'none yet', not row;column, on shot 1"


def test_a_program_that_leaves_after_each_game_is_started_again():
    assert tournament(at_the_fifth_h("exit()"), games=3, jobs=1)["bot"].forfeits == ()


@posix_only
def test_a_program_in_this_folder_is_pointed_at():
    Path("my").touch(mode=0o755)
    with pytest.raises(ValueError, match=r"one in this folder is exec:\./my$"):
        tournament(["exec:my"])
    with pytest.raises(ValueError, match="put its interpreter before it"):
        tournament(["exec:bots.py"])


@pytest.mark.parametrize("command", ["", "./nothing", "barcos.csv", "'unclosed"])
def test_a_program_that_cannot_start_is_refused(command):
    with pytest.raises(ValueError, match=r"there is no program|never closed"):
        tournament([f"exec:{command}"], games=1)


def test_a_replayed_program_plays_one_game_and_hears_its_last_answer():
    layout = read_layout("barcos.csv").unwrap()
    shots = replay(typewriter(), layouts=layout).shots
    assert shots == typed_at(layout)
    assert Path("heard").read_text().split()[2:] == [*(outcome for _, outcome in shots), "end"]


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_c_example_beats_random_and_can_be_replayed():
    subprocess.run(["cc", "-Wall", "-Werror", EXAMPLES / "bot.c", "-o", "bot"], check=True)
    one = tournament(["exec:./bot", "random"], games=20, jobs=1)
    assert one["exec:./bot"].forfeits == ()
    assert one["random"].behind.mean > 20
    assert len(replay("exec:./bot", game=17).shots) == one.shots["exec:./bot"][16]


# Hiders, and the other sources of layouts.

ONE = uniform(Random(1))
OTHER = uniform(Random(2))


def played(layouts):
    return tournament(["random"], games=12, seed=3, layouts=layouts, jobs=1).shots["random"]


def test_a_ships_file_is_the_same_as_its_layout():
    read = read_layout("barcos.csv")
    forms = Path("barcos.csv"), read, read.unwrap(), [read.unwrap()]
    assert [played(form) for form in forms] == [played("barcos.csv")] * 4
    assert played("barcos.csv") != played("uniform")


def test_a_list_is_gone_through_in_turn():
    both = played(each for each in (ONE, OTHER))
    assert (both[::2], both[1::2]) == (played(ONE)[::2], played(OTHER)[1::2])


def test_ones_own_hider_gets_the_chance_that_a_built_in_one_does():
    assert played(lambda rng: uniform(rng).ships) == played("uniform")


@pytest.mark.parametrize(
    ("hider", "cause"),
    [
        (lambda rng: Layout(ONE.ships[1:]), "game 1: the fleet is illegal"),
        ([], "is empty"),
        ([ONE, None], "layout 2 of those given: None is not a Layout"),
        ("bots.py", "bots.py"),
        (7, "not 7"),
    ],
)
def test_layouts_that_cannot_be_had_are_a_clear_error(hider, cause):
    with pytest.raises(ValueError, match=cause):
        tournament(["hunt"], games=2, layouts=hider, jobs=1)


def test_a_hider_that_fails_late_leaves_the_games_before_it():
    done = invoke(naval, "arena", "random", "--layouts", "bots:tiring", "--jobs", 1, "--csv", "x")
    assert done.exit_code == 1
    assert "raised LookupError: no room (bots.py, line" in done.stderr
    assert len(rows_of("x")) > 1


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ([(1, 1), (2, 2)], "ship 5 are not a straight line"),
        ([(1, 1), (1, 1)], "ship 5 are not a straight line"),
        ([(10, 10), (10, 11)], "ship 5: "),
        (ONE.ships[0][:2], "ship 5: the ship overlaps ship 1"),
        ([], "is not a Layout"),
    ],
)
def test_a_fleet_is_held_to_the_rules(last, cause):
    with pytest.raises(ValueError, match=cause):
        replay("hunt", layouts=[[*ONE.ships[:4], last]])


def test_a_ships_cells_may_come_in_any_order():
    jumbled = [[list(cell) for cell in (*ship[1:], ship[0])] for ship in ONE.ships]
    ships = replay("hunt", layouts=[jumbled]).layout.ships
    assert list(map(set, ships)) == list(map(set, ONE.ships))
    assert isinstance(ships[0][0], Cell)
