"""A strategy says whether an attacker attacks a target. Any such function is one."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from numbers import Real

from fleet.combat import attack, out_of_combat
from fleet.engine.names import Named, name_of
from fleet.ship import Ship

Strategy = Callable[[Ship, Ship], bool]


def _takes(function: Callable[..., object], arguments: int) -> bool:
    try:
        signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # a built-in with no signature to check
        return True
    return True


def a_strategy(value: Strategy) -> Strategy:
    """The value, if it can be called as a strategy. A lazy mission would only fail much later."""
    rule, name = "a strategy is a function of (attacker, target)", name_of(value)
    if not callable(value):
        raise TypeError(f"{rule}, such as weak, not a {name}")
    if name == "dangerous" and _takes(value, 1) and not _takes(value, 2):
        raise TypeError(f"{rule}; dangerous needs its threshold first, as in dangerous(100)")
    if not _takes(value, 2):
        hint = f"for a test of the target alone, write when({name})"
        raise TypeError(f"{rule}, and {name} does not take those two; {hint}")
    return value


@dataclass(frozen=True, repr=False)
class Rule(Named):
    """A named strategy. These combine with & (and), | (or) and ~ (not)."""

    name: str
    test: Callable[..., bool]
    given: tuple[object, ...] = ()

    def __call__(self, attacker: Ship, target: Ship) -> bool:
        return self.test(*self.given, attacker, target)

    def __and__(self, other: Strategy) -> "Rule":
        return _joined(self, "&", other)

    def __rand__(self, other: Strategy) -> "Rule":
        return _joined(other, "&", self)

    def __or__(self, other: Strategy) -> "Rule":
        return _joined(self, "|", other)

    def __ror__(self, other: Strategy) -> "Rule":
        return _joined(other, "|", self)

    def __invert__(self) -> "Rule":
        return Rule(f"~{_operand(self)}", _opposite, (self,))


def _both(one: Strategy, other: Strategy, attacker: Ship, target: Ship) -> bool:
    return one(attacker, target) and other(attacker, target)


def _either(one: Strategy, other: Strategy, attacker: Ship, target: Ship) -> bool:
    return one(attacker, target) or other(attacker, target)


def _opposite(strategy: Strategy, attacker: Ship, target: Ship) -> bool:
    return not strategy(attacker, target)


def _operand(strategy: Strategy, within: object = None) -> str:
    test = getattr(strategy, "test", None)
    return f"({strategy})" if test in (_both, _either) and test != within else name_of(strategy)


def _joined(one: Strategy, sign: str, other: Strategy) -> Rule:
    test, parts = _both if sign == "&" else _either, (a_strategy(one), a_strategy(other))
    return Rule(f" {sign} ".join(_operand(part, test) for part in parts), test, parts)


def _of_target(test: Callable[[Ship], bool], attacker: Ship, target: Ship) -> bool:
    return test(target)


def _weak(attacker: Ship, target: Ship) -> bool:
    return target.shield < 200


def _dangerous(threshold: float, attacker: Ship, target: Ship) -> bool:
    return target.attack > threshold


def _knockout(attacker: Ship, target: Ship) -> bool:
    return out_of_combat(attack(attacker, target))


def _worthwhile(attacker: Ship, target: Ship) -> bool:
    return attack(attacker, target).durability < target.durability


weak = Rule("weak", _weak)
knockout = Rule("knockout", _knockout)
worthwhile = Rule("worthwhile", _worthwhile)


def dangerous(threshold: float) -> Rule:
    """Attack the ships whose attack, before their power, is above the threshold.

    >>> ~(weak | dangerous(100)) & knockout
    ~(weak | dangerous(100)) & knockout
    """
    if not isinstance(threshold, Real):
        raise TypeError(f"dangerous takes a number, as in dangerous(100), not {threshold!r}")
    return Rule(f"dangerous({threshold})", _dangerous, (threshold,))


def when(test: Callable[[Ship], bool], name: str | None = None) -> Rule:
    """The strategy that attacks the targets that pass the test."""
    if not callable(test) or not _takes(test, 1):
        raise TypeError(f"when takes a function of the target alone, and {name_of(test)} is not")
    return Rule(name or f"when({name_of(test)})", _of_target, (test,))
