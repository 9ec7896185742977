"""House rules. Each is one small function, which without its rule gives the exercise's answer.

>>> rules = rules_named("named, Separados").unwrap()
>>> print(*sorted(rules))
apart named
>>> rules_named(["again", "salvo"]).failure().kind
'clashing_rules'
"""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import combinations

from returns.result import Failure, Result, Success

from escuadra_io.fields import meant
from escuadra_io.problems import Problem, quoted
from escuadra_io.words import N_, _
from naval.board import Cell, Outcome, Ship, Shot, Shots
from naval.layout import Layout, LayoutError
from naval.solver.deduction import around


class Rule(StrEnum):
    """Its value is its name in a file; `label` and `description` are for people."""

    NAMED = N_("named")
    APART = N_("apart")
    AGAIN = N_("again")
    SALVO = N_("salvo")

    @property
    def label(self) -> str:
        return _(self.value)

    @property
    def description(self) -> str:
        return _(_MEANINGS[self])


Rules = frozenset[Rule]

NO_RULES: Rules = frozenset()
FIRST_RULES: Rules = frozenset({Rule.NAMED})  # of someone who has yet to choose
_CLASH = frozenset({Rule.AGAIN, Rule.SALVO})
_MEANINGS = {
    Rule.NAMED: N_("A sinking shows the ship"),
    Rule.APART: N_("Ships may not touch"),
    Rule.AGAIN: N_("Who hits fires again"),
    Rule.SALVO: N_("A shot for each ship afloat"),
}


def wrecks_shown(rules: Rules, layout: Layout, shots: Shots) -> tuple[Ship, ...]:
    """`named`: a sinking shows its ship. So it does under `apart`, as no other hit is beside it.

    They come in the order sunk, and each from its top left, which tells nothing of the rest.
    """
    if rules.isdisjoint({Rule.NAMED, Rule.APART}):
        return ()
    sinking = [cell for cell, outcome in shots if outcome == Outcome.SUNK]
    return tuple(tuple(sorted(ship)) for cell in sinking for ship in layout.ships if cell in ship)


def too_close(rules: Rules, ships: Sequence[Ship]) -> list[tuple[Ship, Ship]]:
    """`apart`: the pairs of ships that touch, even at a corner."""
    if Rule.APART not in rules:
        return []
    return [(one, other) for one, other in combinations(ships, 2) if around(one) & set(other)]


def marked_water(rules: Rules, wrecks: Iterable[Ship]) -> frozenset[Cell]:
    """`apart`: no ship can be beside one that has sunk.

    >>> print(*sorted(marked_water(frozenset({Rule.APART}), [(Cell(1, 1), Cell(1, 2))])))
    1;3 2;1 2;2 2;3
    """
    if Rule.APART not in rules:
        return frozenset()
    return frozenset(cell for ship in wrecks for cell in around(ship))


def prior_under(rules: Rules, usual: str = "uniform") -> str:
    """`apart`: whatever the usual way of hiding, every layout that it allows is as likely."""
    return "apart" if Rule.APART in rules else usual


def fires_again(rules: Rules, shot: Shot) -> bool:
    """`again`: who hits fires again."""
    return Rule.AGAIN in rules and shot.outcome != Outcome.MISS


def salvo_size(rules: Rules, afloat: int, open_cells: int) -> int:
    """`salvo`: a shot for each of one's own ships afloat, while there are cells to fire at."""
    return min(afloat, open_cells) if Rule.SALVO in rules else 1


def allowed(rules: Rules, layout: Layout) -> Result[Layout, LayoutError]:
    """The layout, if it may be played under these rules."""
    for one, other in too_close(rules, layout.ships):
        why = N_("the ships that start at {cell} and {other} touch, which the rule apart forbids")
        return Failure(LayoutError.of("touching", why, cell=one[0], other=other[0]))
    return Success(layout)


def rules_named(names: str | Iterable[str]) -> Result[Rules, Problem]:
    """The rules in a list of names, or in a text with commas, in any language. `none` is none."""
    typed = re.findall(r"[^\s,;+]+", names) if isinstance(names, str) else list(names)
    known = {name: meant(name, [*Rule, N_("none")]) for name in typed}
    for name in typed:
        if not known[name]:
            why = N_("{text} is not a house rule; there are named, apart, again and salvo")
            return Failure(Problem.of("unknown_rule", why, text=quoted(name)))
    rules = frozenset(rule for rule in Rule if rule in known.values())
    if rules >= _CLASH:
        why = N_("the rules again and salvo cannot be played together; choose one")
        return Failure(Problem.of("clashing_rules", why))
    return Success(rules)


def toggled(rules: Rules, rule: Rule) -> Rules:
    """The rules with this one switched on or off. Switching `again` on switches `salvo` off."""
    if rule in rules:
        return rules - {rule}
    return (rules - _CLASH if rule in _CLASH else rules) | {rule}


def in_order(rules: Rules) -> list[Rule]:
    """As they are listed, for people and in files."""
    return [rule for rule in Rule if rule in rules]


def labels(rules: Rules) -> str:
    """Their names in the language being spoken, with commas."""
    return ", ".join(rule.label for rule in in_order(rules))
