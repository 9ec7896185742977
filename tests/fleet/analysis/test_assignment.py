from collections import Counter
from itertools import product
from random import Random

import pytest

from fleet.analysis.assignment import best_assignment


def worth(gains, chosen):
    return sum(row[rebel] for row, rebel in zip(gains, chosen, strict=True) if rebel is not None)


def allowed(chosen, counts):
    return all(rebel is None or n <= counts[rebel] for rebel, n in Counter(chosen).items())


@pytest.mark.parametrize("base", [0, 2**53, 10**400], ids=["small", "2**53", "10**400"])
def test_no_assignment_is_worth_more(base):
    rng = Random(1)
    for _ in range(120):
        counts = [rng.choice([0, 1, 1, 1, 2, 10**30]) for _ in range(rng.randint(1, 4))]
        gains = [
            [base * rng.randint(0, 1) + rng.randint(-3, 9) for _ in counts]
            for _ in range(rng.randint(1, 4))
        ]
        every = product([None, *range(len(counts))], repeat=len(gains))
        most = max(worth(gains, each) for each in every if allowed(each, counts))
        chosen = best_assignment(gains, counts)
        assert allowed(chosen, counts)
        assert worth(gains, chosen) == most


@pytest.mark.parametrize(("fleets", "rebels"), [(40, 40), (15, 60), (60, 15)])
def test_a_larger_one_is_worth_what_scipy_finds(fleets, rebels):
    optimize = pytest.importorskip("scipy.optimize")
    rng = Random(fleets)
    counts = [rng.choice([1, 1, 3]) for _ in range(rebels)]
    gains = [[f * r + rng.randint(0, 50) for r in range(rebels)] for f in range(fleets)]
    copies = [
        [gain for gain, n in zip(row, counts, strict=True) for _ in range(n)] for row in gains
    ]
    pairs = zip(*optimize.linear_sum_assignment(copies, maximize=True), strict=True)
    chosen = best_assignment(gains, counts)
    assert allowed(chosen, counts)
    assert worth(gains, chosen) == sum(copies[fleet][copy] for fleet, copy in pairs)
