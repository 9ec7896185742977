"""The weight of each placement under one style, in plain Python.

naval/players/admiral/odds.py tells the method, and gives the same numbers for many styles at once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from math import perm, prod

import numpy as np

from naval.board import LENGTHS
from naval.players.admiral.placements import CONTACT, LENGTH, Placements, as_chances
from naval.players.admiral.styles import HidingStyle

_SHIPS_OF = Counter(LENGTHS)


def placement_weights(
    style: HidingStyle, explanations: Iterable[Placements], anchors: int, untouched: Sequence[int]
) -> dict[int, float]:
    """Each explanation is the ships that were hit, the `anchors` first. No shot met `untouched`."""
    chance = as_chances(style.biases)
    mean_contact = {pair: _mean_contact(style, *pair) for pair in product(_SHIPS_OF, _SHIPS_OF)}
    weights: dict[int, float] = defaultdict(float)
    for hit in explanations:
        found = Counter(LENGTH[placement] for placement in hit)
        others = [LENGTH[placement] for placement in hit[anchors:]]
        unhit = list((_SHIPS_OF - found).elements())
        share = {
            placement: chance[placement] * _contacts(style, product([placement], hit[:anchors]))
            for placement in untouched
        }
        room = {
            n: sum(share[placement] for placement in share if LENGTH[placement] == n)
            for n in _SHIPS_OF
        }

        orders = prod(perm(_SHIPS_OF[n], found[n]) for n in found)  # either twin may be the one hit
        weight = orders * _contacts(style, combinations(hit, 2))
        weight *= prod(chance[placement] for placement in hit)
        weight *= prod(room[length] for length in unhit)
        weight *= prod(mean_contact[pair] for pair in combinations(unhit, 2))
        weight *= prod(mean_contact[pair] for pair in product(unhit, others))

        for placement in hit:
            weights[placement] += weight
        for length, placement in product(unhit, untouched):
            if LENGTH[placement] == length and share[placement]:
                weights[placement] += weight * share[placement] / room[length]
    return weights


def _contacts(style: HidingStyle, pairs: Iterable[tuple[int, int]]) -> float:
    """The product of the manner's factors for these pairs of placements."""
    return prod(style.manner[int(CONTACT[pair])] for pair in pairs)


def _mean_contact(style: HidingStyle, length: int, other_length: int) -> float:
    """The manner's factor to expect of two ships, each placed with no regard to the other."""
    chance = as_chances(style.biases)
    these = chance * (length == LENGTH)
    those = chance * (other_length == LENGTH)
    factors = np.array(style.manner)[CONTACT]
    return float(these @ factors @ those)
