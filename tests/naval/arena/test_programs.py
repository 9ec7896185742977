import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from naval import CELLS, answer, read_layout, replay, tournament
from naval.arena.guests import open_shooter
from naval.referee import fleet_sunk
from tests.support import EXAMPLES

pytestmark = pytest.mark.usefixtures("folder")

TYPEWRITER = r"""
import os, sys, time
log = open("heard", "a", buffering=1)
for line in sys.stdin:
    log.write(line)
    if line.startswith("new"):
        shot = sunk = 0
        unlucky = int(line.split()[1]) % 2
    sunk += line == "H\n"
    if shot == 1 and unlucky:
        exec(sys.argv[1])
    if sunk < 5:
        print(f"{shot // 10 + 1};{shot % 10 + 1}", end="\r\n", flush=True)
    shot += 1
log.write("end\n")
"""


def typewriter(when_unlucky="pass"):
    Path("my bot.py").write_text(TYPEWRITER)
    return "exec:" + shlex.join([sys.executable, "-S", "my bot.py", when_unlucky])


def typed_at(layout):
    shots = ()
    while not fleet_sunk(shots):
        shots += (answer(layout, shots, CELLS[len(shots)]),)
    return shots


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
        ("time.sleep(99)", "was silent past the limit of 2 s on shot 2"),
        ("print('hola')", "wrote 'hola', not row;column, on shot 2"),
        ("while 1: os.write(1, b'x' * 999)", "wrote 'xxx"),
        ("sys.exit(3)", "exited with code 3 on shot 2"),
        ("print('1;1')", "repeated the cell 1;1 on shot 2"),
        ("print('0;11')", "fired off the board at 0;11 on shot 2"),
    ],
)
def test_a_foul_forfeits_that_game_and_the_program_starts_again(foul, reason):
    limit = 2 if "sleep" in foul else 60
    table = tournament({"bot": typewriter(foul)}, games=3, seed=2, jobs=1, limit=limit)
    honest = tournament({"bot": typewriter()}, games=3, seed=2, jobs=1).shots["bot"]
    lost = {each.game: each.reason for each in table["bot"].forfeits}
    assert list(lost) == [2]
    assert all(each.startswith(reason) for each in lost.values())
    assert table.shots["bot"] == [100 if game in lost else honest[game - 1] for game in (1, 2, 3)]


@pytest.mark.parametrize("command", ["", "./nothing", "barcos.csv", "'unclosed"])
def test_a_program_that_cannot_start_is_refused(command):
    with pytest.raises(ValueError, match=r"there is no program|No closing quotation"):
        tournament([f"exec:{command}"], games=1)


def test_a_guest_program_plays_one_game_and_hears_its_last_answer():
    layout = read_layout("barcos.csv").unwrap()
    guest = open_shooter(typewriter()).unwrap()
    shots = ()
    while not fleet_sunk(shots):
        shots += (answer(layout, shots, guest(shots, Random(0))),)
    guest.close(shots)
    guest.close()
    assert shots == typed_at(layout)
    assert Path("heard").read_text().split()[2:] == [*(outcome for _, outcome in shots), "end"]


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_c_example_beats_random_whatever_the_workers_and_can_be_replayed():
    subprocess.run(["cc", "-Wall", "-Werror", EXAMPLES / "bot.c", "-o", "bot"], check=True)
    one, two = (tournament(["exec:./bot", "random"], games=30, jobs=jobs) for jobs in (1, 2))
    assert one.shots == two.shots
    assert one["exec:./bot"].forfeits == ()
    assert one["random"].behind.mean > 20
    assert len(replay("exec:./bot", game=17).shots) == one.shots["exec:./bot"][16]
