import pytest

from naval.edge.cli import naval
from naval.solver.advice import review, worst
from tests.naval.edge.support import (
    SAVE_FORMAT_1,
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
