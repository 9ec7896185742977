"""The weight of each berth under one style, in plain Python.

weighing.py gives the same numbers for many styles at once, and the tests compare the two.

The ships that were hit are placed in every way that explains the hits. Each unhit ship is then
taken on its own round the anchors, which are the wrecks and one wounded ship. That spares listing
billions of layouts. For every other pair of ships, a mean factor stands for their getting in each
other's way. For the last ship the result is exact.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from math import perm, prod

from naval.board import LENGTHS
from naval.players.admiral.berths import BERTHS, CONTACT, LENGTH, Fleet, as_chances
from naval.players.admiral.styles import Style

FLEET = Counter(LENGTHS)


def berth_weights(
    style: Style, explanations: Iterable[Fleet], anchors: int, untouched: Sequence[int]
) -> dict[int, float]:
    """Each explanation is the ships that were hit, the `anchors` first. No shot met `untouched`."""
    chance = as_chances(style.biases)
    mean_contact = {pair: _mean_contact(style, *pair) for pair in product(FLEET, FLEET)}
    weights: dict[int, float] = defaultdict(float)
    for hit in explanations:
        found = Counter(LENGTH[berth] for berth in hit)
        others = [LENGTH[berth] for berth in hit[anchors:]]
        unhit = list((FLEET - found).elements())
        share = {
            berth: chance[berth] * _contacts(style, product([berth], hit[:anchors]))
            for berth in untouched
        }
        room = {n: sum(share[berth] for berth in share if LENGTH[berth] == n) for n in FLEET}

        orders = prod(perm(FLEET[n], found[n]) for n in found)  # either twin may be the one hit
        weight = orders * _contacts(style, combinations(hit, 2))
        weight *= prod(chance[berth] for berth in hit)
        weight *= prod(room[length] for length in unhit)
        weight *= prod(mean_contact[pair] for pair in combinations(unhit, 2))
        weight *= prod(mean_contact[pair] for pair in product(unhit, others))

        for berth in hit:
            weights[berth] += weight
        for length, berth in product(unhit, untouched):
            if LENGTH[berth] == length and share[berth]:
                weights[berth] += weight * share[berth] / room[length]
    return weights


def _contacts(style: Style, pairs: Iterable[tuple[int, int]]) -> float:
    """The product of the manner's factors for these pairs of berths."""
    return prod(style.manner[int(CONTACT[pair])] for pair in pairs)


def _mean_contact(style: Style, length: int, other_length: int) -> float:
    """The manner's factor to expect of two ships, each placed with no regard to the other."""
    chance = as_chances(style.biases)
    these = [berth for berth in range(BERTHS) if LENGTH[berth] == length]
    those = [berth for berth in range(BERTHS) if LENGTH[berth] == other_length]
    return float(
        sum(chance[a] * chance[b] * style.manner[int(CONTACT[a, b])] for a in these for b in those)
    )
