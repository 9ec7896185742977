from naval import parse_layout
from naval.commands.cli import naval
from tests.naval.edge.support import (
    invoke,
)


def test_random_prints_a_valid_file_that_a_seed_repeats():
    first, again, other = (invoke(naval, "random", "--seed", seed).stdout for seed in (1, 1, 2))
    assert parse_layout(first).unwrap() == parse_layout(again).unwrap()
    assert first != other
