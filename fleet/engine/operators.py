"""Named powers join with +, and named strategies with &, | and ~."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NoReturn, TypeVar, overload

from toolz import compose, compose_left
from toolz.functoolz import Compose

from escuadra_io.problems import unwrapped
from fleet.engine.checks import a_function, check_not_from_one_loop, wrong_kind, yes_or_no
from fleet.engine.currying import Answer, Arguments, Curried
from fleet.engine.named import Function, Named, name_of, needs, signature_of

T = TypeVar("T")

# Powers


@overload
def named_power(
    power: Callable[[T], T], name: str | None = None, doc: str | None = None
) -> "NamedPower[T]": ...
@overload
def named_power(
    power: Callable[Arguments, Answer], name: str | None = None, doc: str | None = None
) -> Curried[Arguments, Answer]: ...
def named_power(power: Function, name: str | None = None, doc: str | None = None) -> Any:
    """A power that prints as the name, or else as its own, and joins with +. Also a decorator.

    Parameters before the ship are settings, which may be given first. `doc` is for `help`.

    >>> from fleet import X_WING, changed, turbo
    >>> @named_power
    ... def divert(amount, ship):
    ...     return changed(ship, shield=-amount, attack=amount)
    >>> divert(20, X_WING).attack, divert(20) + turbo, named_power(turbo + turbo, "afterburner")
    (120, divert(20) + turbo, afterburner)
    """
    if isinstance(power, NamedPower) and name is None:
        return power
    named = PowerWithSettings(power) if len(needs(a_power(power))) > 1 else NamedPower(power)
    return named.called(chosen_name(power, name), partial(named_power, power, name, doc), doc)


class NamedPower(Named, partial[T]):
    """It lacks only the ship, so there is nothing to curry: a call goes straight to its body."""

    advice = "to use one power after another write +, as in turbo + emergency_repair"

    def __add__(self, then: Function) -> "NamedPower[T]":
        return joined(self, then)

    def __radd__(self, first: Function) -> "NamedPower[T]":
        return joined(first, self)

    def __and__(self, other: object) -> NoReturn:
        raise TypeError(f"& and | join strategies, and {self} is a power; {self.advice}")

    __or__ = __and__


class PowerWithSettings(Curried[..., Any]):
    """Such as `add_attack`. Given its settings, it is a power."""

    def waiting(self, function: partial[Any]) -> Named:
        if needs(function) != needs(self.func)[-1:]:
            return PowerWithSettings(function)
        return NamedPower(function.func, *function.args, **function.keywords)


class JoinedPowers(NamedPower[Any]):
    """It prints as the `compose` of the same steps does, so it equals that."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JoinedPowers | Compose) and steps_of(self) == steps_of(other)

    def __hash__(self) -> int:
        return hash(self.func)


def joined(*powers: Function) -> NamedPower[Any]:
    """The one on the left applies first, as in a fleet file."""
    steps = [step for power in powers for step in steps_of(power)]
    for step in steps:
        a_function(a_power(step), 1, "a power")
    composed = compose_left(*steps)
    return JoinedPowers(composed).called(name_of(composed), partial(joined, *steps))


def a_power(power: Function) -> Function:
    if isinstance(power, NamedStrategy):
        raise TypeError(f"a power gives a ship, and {power} is a strategy; join those with & or |")
    if not callable(power):
        raise wrong_kind("a power", "a function from a ship to a ship", power)
    return power


def steps_of(power: Function) -> tuple[Function, ...]:
    """The parts of a power made with + or `compose`, in the order they apply."""
    if isinstance(power, JoinedPowers):
        return steps_of(power.func)
    if isinstance(power, Compose):
        return tuple(step for part in (power.first, *power.funcs) for step in steps_of(part))
    return (power,)


def behind_its_name(function: Function) -> Function:
    """What `named_power` or `named_strategy` was given. Any other function is itself."""
    while isinstance(function, Named) and not function.args and not function.keywords:
        function = function.func
    return function


def code_of(power: Function) -> str:
    """The power as Python that makes it again. A name of several words would not paste back."""

    def code(step: Function) -> str:
        name = name_of(step)
        if " " in name and isinstance(step, NamedPower) and not step.args:
            return f"named_power({code_of(step.func)}, {name!r})"
        return name

    return " + ".join(map(code, steps_of(power)))


def chosen_name(function: Function, name: object) -> str:
    if name is None:
        return name_of(function)
    if not isinstance(name, str) or not name.strip():
        raise TypeError(f"the name comes second, and is some text, not {name!r}")
    return name


# Strategies


def named_strategy(
    strategy: Callable[Arguments, Any], name: str | None = None
) -> "NamedStrategy[Arguments]":
    """A strategy that prints as the name, or else as its own, and has & | ~. Also a decorator.

    It is called as it is defined: with the target, or with the attacker and the target.
    Parameters before those two are settings, which may be given first.

    >>> from fleet import weak
    >>> @named_strategy
    ... def outgunned(margin, attacker, target):
    ...     return target.attack + margin < attacker.attack
    >>> ~outgunned(50) & weak, named_strategy(~weak, "shielded")
    (~outgunned(50) & weak, shielded)
    """
    if isinstance(strategy, NamedStrategy) and name is None:
        return strategy
    if isinstance(strategy, NamedPower) or not callable(strategy):
        raise wrong_kind("a strategy", "a function that says yes or no", strategy)
    made_by = partial(named_strategy, strategy, name)
    named: NamedStrategy[Arguments] = NamedStrategy(strategy)
    return named.called(chosen_name(strategy, name), made_by)


def when(test: Function, name: str | None = None) -> "NamedStrategy[...]":
    """The strategy of an attacker and a target that attacks the targets that pass the test.

    >>> from fleet import VADER, X_WING
    >>> sturdy = when(lambda ship: ship.durability > 400, "sturdy")
    >>> sturdy, sturdy(X_WING, VADER)
    (sturdy, True)
    """
    strategy = compose(a_function(test, 1, "the test of `when`"), the_target)
    return named_strategy(strategy, f"when({name_of(test)})" if name is None else name)


def the_target(attacker: object, target: T) -> T:
    return target


class NamedStrategy(Curried[Arguments, bool]):
    """These combine with & (and), | (or) and ~ (not), and print as written.

    >>> from fleet import dangerous, knockout, weak
    >>> ~(weak | dangerous(100)) & knockout
    ~(weak | dangerous(100)) & knockout
    """

    advice = "give it all its ships or, to combine strategies, write & for and, | for or, ~ for not"

    def waiting(self, function: partial[Any]) -> Named:
        return NamedStrategy(function)

    def __and__(self, other: Function) -> "NamedStrategy[...]":
        return combined("&", self, other)

    def __rand__(self, other: Function) -> "NamedStrategy[...]":
        return combined("&", other, self)

    def __or__(self, other: Function) -> "NamedStrategy[...]":
        return combined("|", self, other)

    def __ror__(self, other: Function) -> "NamedStrategy[...]":
        return combined("|", other, self)

    def __invert__(self) -> "NamedStrategy[...]":
        return combined("~", self)

    def __add__(self, other: object) -> NoReturn:
        raise TypeError(f"+ joins powers, and {self} is a strategy; join those with & or |")


def picks(strategy: Function, attacker: object, target: object) -> bool:
    return yes_or_no(strategy(attacker, target), strategy)


def both(one: Function, other: Function, attacker: object, target: object) -> bool:
    """Ships that both strategies pick."""
    return picks(one, attacker, target) and picks(other, attacker, target)


def either(one: Function, other: Function, attacker: object, target: object) -> bool:
    """Ships that either strategy picks."""
    return picks(one, attacker, target) or picks(other, attacker, target)


def opposite(strategy: Function, attacker: object, target: object) -> bool:
    """Ships that a strategy does not pick."""
    return not picks(strategy, attacker, target)


def combined(sign: str, *operands: Function) -> NamedStrategy[...]:
    rules: dict[str, Function] = {"&": both, "|": either, "~": opposite}
    rule = partial(rules[sign], *map(a_strategy, operands))
    if all(len(needs(operand)) == 1 for operand in operands):
        rule = partial(rule, None)  # none asks for the attacker, so the result does not either
    names = [named_strategy(operand).as_operand(sign) for operand in operands]
    name = f"~{names[0]}" if sign == "~" else f" {sign} ".join(names)
    strategy: NamedStrategy[...] = NamedStrategy(rule).called(
        name, partial(combined, sign, *operands)
    )
    strategy.sign = sign
    return strategy


def a_strategy(strategy: Function) -> Callable[[Any, Any], bool]:
    """A function of the attacker and the target. One of the target alone is made into that."""
    if isinstance(strategy, NamedPower):
        raise TypeError(f"a strategy says yes or no, as weak does, and {strategy} is a power")
    if not callable(strategy):
        raise wrong_kind("a strategy", "a function such as weak", strategy)
    match needs(strategy):
        case [_attacker, _target]:
            return strategy
        case [_target]:
            return when(strategy, name_of(strategy))
    parameters = signature_of(strategy).parameters.values()
    if not needs(strategy) and all(each.kind != each.VAR_POSITIONAL for each in parameters):
        rule = "a strategy takes the target, or the attacker and the target"
        raise TypeError(f"{rule}, and {name_of(strategy)} has no parameter without a default")
    return a_function(strategy, 2, "a strategy")


def some_strategies(strategies: Iterable[Function] | Mapping[str, Function]) -> list[Function]:
    """Those of a list as they are, or those of a dict under their names."""
    if not isinstance(unwrapped(strategies, "the list of strategies"), Iterable):
        raise wrong_kind("the strategies", "in a list, such as [weak, knockout]", strategies)
    if isinstance(strategies, Mapping) and not any(map(callable, strategies)):
        strategies = [named_strategy(each, str(name)) for name, each in strategies.items()]
    listed: list[Any] = list(strategies)
    if not listed:
        raise ValueError("there must be at least one strategy to choose from")
    for strategy in listed:
        a_strategy(strategy)
    check_not_from_one_loop(map(behind_its_name, listed))
    return listed
