"""An attack step by step, and a mission ship by ship."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from escuadra_io.display import Table
from escuadra_io.problems import printable
from escuadra_io.words import N_, _, pgettext, speaking
from fleet.analysis.labels import a_language, brief
from fleet.combat import activate, attack, damage, out_of_combat
from fleet.engine.currying import curried
from fleet.engine.named import name_of
from fleet.engine.operators import NamedStrategy, a_strategy, behind_its_name, picks, steps_of
from fleet.engine.preview import Preview
from fleet.lazy import Fleet, Ships, first_of
from fleet.ship import Power, Ship, a_ship
from fleet.strategies import Strategy

_STATS = (N_("durability"), N_("shield"), N_("attack"))
_FIRST = 10  # ships shown of a fleet that may never end
_MOST = 1_000  # and of a finite one

Steps = tuple[tuple[Power, Ship], ...]
"""Each part of a power, with the ship after it."""


@dataclass(frozen=True, repr=False)
class Explanation:
    """The two ships before and after their powers, the damage, and the target at the end."""

    attacker: Ship
    target: Ship
    charged_attacker: Ship
    charged_target: Ship
    damage: int
    result: Ship
    attacker_steps: Steps = ()
    target_steps: Steps = ()
    lang: str = "en"

    def __repr__(self) -> str:
        with speaking(self.lang):
            return _attack_text(self)


def explain(
    attacker: Ship, target: Ship, steps: bool = False, *, lang: str | None = None
) -> Explanation:
    """An attack step by step: both powers, the damage and the result.

    With `steps`, each part of a composed power has a line of its own. `lang` is "en" or "es".

    >>> from fleet import TIE_FIGHTER, VADER
    >>> explain(VADER, TIE_FIGHTER)
    1. Nave de Darth Vader uses super_turbo: durability 500 -> 455, attack 200 -> 275
    2. TIE Fighter uses turbo: attack 50 -> 75
    3. Attack 275 against shield 100: damage 175
    4. TIE Fighter has durability 25, 175 less than before
    """
    if isinstance(steps, str):
        raise TypeError(f"steps is True or False; for a language, write lang={steps!r}")
    charged_attacker = activate(attacker)
    charged_target = activate(target)
    harm = damage(charged_attacker, charged_target)
    result = attack(attacker, target)
    parts = (_steps(attacker), _steps(target)) if steps else ((), ())
    return Explanation(
        attacker, target, charged_attacker, charged_target, harm, result, *parts, a_language(lang)
    )


def _steps(ship: Ship) -> Steps:
    parts = steps_of(behind_its_name(ship.power))
    _start, *after = accumulate(parts, lambda so_far, part: part(so_far), initial=ship)
    return tuple(zip(parts, after, strict=True)) if len(parts) > 1 else ()


def _attack_text(steps: Explanation) -> str:
    blow = _("Attack {attack} against shield {shield}: damage {damage}").format(
        attack=steps.charged_attacker.attack,
        shield=steps.charged_target.shield,
        damage=steps.damage,
    )
    lines = (
        f"1. {_effects(steps.attacker, steps.charged_attacker)}",
        *_each_step(steps.attacker, steps.attacker_steps),
        f"2. {_effects(steps.target, steps.charged_target)}",
        *_each_step(steps.target, steps.target_steps),
        f"3. {blow}",
        f"4. {_aftermath(steps.target, steps.result)}",
    )
    return "\n".join(map(printable, lines))


def _effects(before: Ship, after: Ship) -> str:
    line = _("{ship} uses {power}: {changes}")
    return line.format(
        ship=before.name, power=name_of(before.power), changes=_changes(before, after)
    )


def _each_step(ship: Ship, steps: Steps) -> Iterator[str]:
    for power, after in steps:
        yield f"     {name_of(power)}: {_changes(ship, after)}"
        ship = after


def _changes(before: Ship, after: Ship) -> str:
    changes = [
        f"{_(stat)} {getattr(before, stat)} -> {getattr(after, stat)}"
        for stat in _STATS
        if getattr(before, stat) != getattr(after, stat)
    ]
    return ", ".join(changes) or _("no change")


def _aftermath(before: Ship, after: Ship) -> str:
    gain = after.durability - before.durability
    if out_of_combat(after):
        line = _("{ship} has durability 0, out of combat")
    elif gain > 0:
        line = _(
            "{ship} has durability {left}, {change} more than before: "
            "its own power outweighs the damage"
        )
    elif gain < 0:
        line = _("{ship} has durability {left}, {change} less than before")
    else:
        line = _("{ship} has durability {left}, the same as before")
    return line.format(ship=before.name, left=after.durability, change=abs(gain))


class Encounter(NamedTuple):
    """One ship of a mission. `objections` names the parts of the strategy that spared it."""

    before: Ship
    attacked: bool
    damage: int
    after: Ship
    objections: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class MissionExplanation:
    """The first ships of a mission, each with what became of it."""

    attacker: Ship
    strategy: Strategy
    look: Preview
    lang: str

    def __iter__(self) -> Iterator[Encounter]:
        return iter(self.look.values)

    def __repr__(self) -> str:
        with speaking(self.lang):
            return _mission_table(self).text()

    def _repr_html_(self) -> str:
        with speaking(self.lang):
            return _mission_table(self).html()


@curried
def explain_mission(
    attacker: Ship, strategy: Strategy, fleet: Ships, *, lang: str | None = None
) -> MissionExplanation:
    """A mission ship by ship: who was attacked or why not, and what changed.

    It shows the first ten ships of a fleet that may be infinite, and up to 1,000 of a finite one.

    >>> from fleet import TIE_FIGHTER, VADER, weak
    >>> explain_mission(VADER, weak, [TIE_FIGHTER, VADER])
    Nave de Darth Vader on a mission with weak
    ship                 attacked?     damage  what changed
    TIE Fighter          yes              175  durability 200 -> 25, attack 50 -> 75
    Nave de Darth Vader  weak says no       0  no change
    Durability: 700 before, 525 after
    """
    attacker = a_ship(attacker, "the attacker")
    rule = a_strategy(strategy)
    ships = Fleet(fleet)

    def encounter(target: Ship) -> Encounter:
        if picks(rule, attacker, a_ship(target)):
            blow = explain(attacker, target)
            return Encounter(target, True, blow.damage, blow.result)
        return Encounter(target, False, 0, target, _objections(rule, attacker, target))

    look = first_of(ships, _MOST if ships.extent == "finite" else _FIRST)
    look = replace(look, values=[encounter(ship) for ship in look.values])
    return MissionExplanation(attacker, strategy, look, a_language(lang))


def _objections(strategy: Strategy, attacker: Ship, target: Ship) -> tuple[str, ...]:
    """Of a strategy that said no, the parts that said so: one side of an &, both of an |."""
    if not isinstance(strategy, NamedStrategy) or strategy.sign not in ("&", "|"):
        return (name_of(strategy),)
    one, other = strategy.args[:2]
    if strategy.sign == "|":
        return _objections(one, attacker, target) + _objections(other, attacker, target)
    return _objections(other if picks(one, attacker, target) else one, attacker, target)


def _mission_table(story: MissionExplanation) -> Table:
    def row(each: Encounter) -> tuple[object, ...]:
        changes = _changes(each.before, each.after)
        if each.attacked and out_of_combat(each.after):
            changes = _("{changes}; out of combat").format(changes=changes)
        objections = (_("{strategy} says no").format(strategy=name) for name in each.objections)
        verdict = pgettext("attacked", "yes") if each.attacked else ", ".join(objections)
        return each.before.name, verdict, each.damage, changes

    title = _("{attacker} on a mission with {strategy}")
    rest = story.look.rest()
    totals = _("Durability: {} before, {} after").format(
        brief(sum(each.before.durability for each in story)),
        brief(sum(each.after.durability for each in story)),
    )
    return Table(
        title.format(attacker=story.attacker.name, strategy=name_of(story.strategy)),
        (pgettext("of a fleet", "ship"), _("attacked?"), _("damage"), _("what changed")),
        [row(each) for each in story],
        rest or totals,
    )
