import re

import pytest

from naval.commands.cli import naval
from naval.solver.advice import review, worst
from tests.naval.edge.support import (
    SAVE_FORMAT_1,
    SAVE_FORMAT_2,
    invoke,
)
from tests.naval.support import shots_of
from tests.support import is_png

pytestmark = pytest.mark.usefixtures("folder")


def test_a_review_sets_each_shot_beside_the_best():
    corner, sure = 2407483864 / 30093975536, 6428054040 / 30093975536
    moves = review(shots_of("1;1;T 1;2;A 2;1;T"))
    assert (moves[0].chance, moves[0].best_chance) == (corner, sure)
    assert [move.luck for move in moves] == [1 - corner, -moves[1].chance, 0]
    assert [move.number for move in worst(moves)] == [1]


def test_review_reads_a_save_and_judges_both_sides():
    out = invoke(naval, "review", SAVE_FORMAT_1, "--plot", "review.png").stdout
    assert (out.count("Skill:"), out.count("Luck:")) == (2, 2)
    assert "Worst: shot" in out
    assert "in 11 shots" in out
    assert is_png("review.png")


def test_review_judges_the_player_as_the_level_hides_and_speaks_spanish():
    out = invoke(naval, "review", SAVE_FORMAT_2, "--lang", "es").stdout
    ours, theirs = re.findall(r"1;1 [AT] +([\d.]+)%", out.splitlines()[1])
    assert (round(float(ours)), round(float(theirs))) == (15, 8)
    assert "Tú: 2 aciertos en 6 disparos" in out
    assert not {"odds", "Skill:", "Worst:"} & set(out.split())


def test_review_of_a_table_is_of_that_one_side():
    out = invoke(naval, "review", "-", stdin="1;1;T\n1;2;A\n").stdout
    assert "You: 1 hit in 2 shots" in out
    assert "Opponent" not in out


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "no shots to review"), ("1;1;A\n\n5;5;H\n", "line 3: shot 2"), ("{", "damaged")],
)
def test_review_says_why_it_cannot(text, words):
    done = invoke(naval, "review", "-", stdin=text)
    assert done.exit_code == 1
    assert words in done.stderr
