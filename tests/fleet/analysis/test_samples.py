from fleet import VADER, compare, dangerous, knockout, random_fleet, weak, worthwhile


def test_a_random_fleet_is_seeded_and_tells_the_strategies_apart():
    assert random_fleet(50, seed=1) == random_fleet(50, seed=1) != random_fleet(50, seed=2)
    scores = compare(VADER, [weak, dangerous(100), knockout, worthwhile], random_fleet(50)).scores
    assert len({score.durability for score in scores}) == 4
    assert scores[2].knocked_out > 0
