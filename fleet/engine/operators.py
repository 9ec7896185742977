"""Named powers join with +, and named strategies with &, | and ~."""

from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, signature
from operator import attrgetter, itemgetter, methodcaller
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from warnings import warn

from toolz import compose_left
from toolz.functoolz import Compose

from escuadra_io.problems import unwrapped
from fleet.engine.checks import a_name, a_power, complete, takes
from fleet.engine.named import Named, name_of

T = TypeVar("T")
Choice = Callable[[T, T], bool]
AnyChoice = Callable[[T, T], bool] | Callable[[T], bool]
AnyChoices = Iterable[AnyChoice[T]] | Mapping[str, AnyChoice[T]]


class NamedPower(Named[Any], Generic[T]):
    """A power that joins with +. The one on the left applies first, as in a fleet file.

    >>> from fleet import X_WING, add_attack, turbo
    >>> both = add_attack(-999) + turbo
    >>> both, both(X_WING).attack
    (add_attack(-999) + turbo, 25)
    """

    if TYPE_CHECKING:

        def __call__(self, ship: T) -> T: ...

    def __add__(self, other: Callable[[T], T]) -> "NamedPower[T]":
        return _joined(self, _of_one_ship(other))

    def __radd__(self, other: Callable[[T], T]) -> "NamedPower[T]":
        return _joined(_of_one_ship(other), self)


def named_power(power: Callable[[T], T], name: str | None = None) -> NamedPower[T]:
    """The power, printing as the name or else as its own, and joining with +. Also a decorator.

    >>> from fleet import X_WING, turbo
    >>> X_WING._replace(power=named_power(turbo + turbo, "afterburner"))
    Ship('X Wing', durability=300, shield=150, attack=100, power=afterburner)
    """
    _of_one_ship(power)
    if name is None and isinstance(power, NamedPower):
        return power
    return _Renamed(name_of(power) if name is None else a_name(name), power)


def steps_of(power: Callable[[T], T]) -> tuple[Callable[[T], T], ...]:
    """The parts of a power made with + or `compose`, in the order they apply.

    >>> from fleet import no_power, super_turbo, turbo
    >>> steps_of(compose_left(turbo, no_power + super_turbo))
    (turbo, no_power, super_turbo)
    """
    if isinstance(power, Compose):
        return tuple(step for part in (power.first, *power.funcs) for step in steps_of(part))
    return power.steps if isinstance(power, _Joined) else (power,)


def code_of(power: Callable[[T], T]) -> str:
    """The power as Python that makes it again, given the names of its parts."""
    steps = steps_of(power)
    return " + ".join(repr(step) if isinstance(step, Named) else name_of(step) for step in steps)


class _Renamed(NamedPower[T]):
    def __repr__(self) -> str:
        """A name of several words is no Python, and a printed ship has to paste back."""
        if self.name.isidentifier():
            return self.name
        return f"named_power({code_of(self.func)}, {self.name!r})"


class _Joined(NamedPower[T]):
    """It prints as the `compose` of the same steps does, so it equals that."""

    @property
    def steps(self) -> tuple[Callable[[T], T], ...]:
        (steps,) = self.args
        return tuple(steps)

    def __repr__(self) -> str:
        return code_of(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Joined | Compose):
            return NotImplemented
        return self.steps == steps_of(other)

    def __hash__(self) -> int:
        return hash(compose_left(*self.steps))


def _joined(first: Callable[[T], T], second: Callable[[T], T]) -> NamedPower[T]:
    name = f"{name_of(first)} + {name_of(second)}"
    return _Joined(name, _in_turn, steps_of(first) + steps_of(second))


def _in_turn(steps: tuple[Callable[[T], T], ...], ship: T) -> T:
    """Each of the powers in turn, from left to right."""
    for step in steps:
        ship = step(ship)
    return ship


def _of_one_ship(power: Callable[[T], T]) -> Callable[[T], T]:
    rule = "a power is a function from a ship to a ship"
    complete(a_power(power), rule)
    if not isinstance(power, NamedPower) and not takes(power, 1):
        raise TypeError(f"{rule}, and {name_of(power)} does not take just one")
    return power


class Rule(Named[bool], Generic[T]):
    """A named strategy. These combine with & (and), | (or) and ~ (not), and print as written.

    >>> from fleet import dangerous, knockout, weak
    >>> ~(weak | dangerous(100)) & knockout
    ~(weak | dangerous(100)) & knockout
    """

    if TYPE_CHECKING:

        def __call__(self, attacker: T, target: T) -> bool: ...

    def __and__(self, other: AnyChoice[T]) -> "Rule[T]":
        return _combined(self, "&", other)

    def __rand__(self, other: AnyChoice[T]) -> "Rule[T]":
        return _combined(other, "&", self)

    def __or__(self, other: AnyChoice[T]) -> "Rule[T]":
        return _combined(self, "|", other)

    def __ror__(self, other: AnyChoice[T]) -> "Rule[T]":
        return _combined(other, "|", self)

    def __invert__(self) -> "Rule[T]":
        return Rule(f"~{_operand(self)}", _opposite, self)

    def __bool__(self) -> bool:
        """Only a warning, because `given or weak` is a fair way to choose a default."""
        advice = "to combine strategies write | for `or`, & for `and`, and ~ for `not`"
        warn(f"{self} counts as True here, so `{self} or x` is just {self}; {advice}", stacklevel=2)
        return True


def when(test: Callable[[T], bool], name: str | None = None) -> Rule[T]:
    """The strategy that attacks the targets that pass the test.

    >>> from fleet import VADER, X_WING
    >>> sturdy = when(lambda ship: ship.durability > 400, "sturdy")
    >>> sturdy, sturdy(X_WING, VADER)
    (sturdy, True)
    """
    if not callable(test) or not takes(test, 1):
        raise TypeError(f"when takes a function of the target alone, and {name_of(test)} is not")
    return Rule(name or f"when({name_of(test)})", _of_target, test)


def named_strategy(strategy: AnyChoice[T], name: str | None = None) -> Rule[T]:
    """The strategy, printing as the name or else as its own, with & | ~. Also a decorator.

    >>> from fleet import weak
    >>> @named_strategy
    ... def outgunned(attacker, target):
    ...     return target.attack < attacker.attack
    >>> ~outgunned & weak, named_strategy(~weak, "shielded")
    (~outgunned & weak, shielded)
    """
    choice = a_strategy(strategy)
    if name is None and isinstance(choice, Rule):
        return choice
    return Rule(name_of(strategy) if name is None else a_name(name), choice)


def a_strategy(value: Any) -> Choice[Any]:
    """A function of (attacker, target). One of the target alone is made into that."""
    rule = "a strategy is a function of the target, or of (attacker, target)"
    if isinstance(value, Rule):
        return value
    if not callable(unwrapped(value, "the strategy")):
        raise TypeError(f"{rule}, such as weak, not a {name_of(value)}")
    if isinstance(value, NamedPower):
        raise TypeError(f"{rule}, that says yes or no; {name_of(value)} is a power")
    choice: Choice[Any] = complete(value, rule)
    if _is_of_target_alone(value):
        return Rule(name_of(value), _of_target, value)._defined_by(value)
    if not takes(value, 2):
        raise TypeError(f"{rule}, and {name_of(value)} takes neither")
    return choice


def some_strategies(values: Any) -> list[Choice[Any]]:
    """Functions of (attacker, target), from a list or from a dict of names."""
    return [a_strategy(value) for value in candidates(values)]


def candidates(values: Any) -> list[Any]:
    """The strategies of a list as they are, or those of a dict under their names."""
    if not isinstance(unwrapped(values, "the list of strategies"), Iterable):
        raise TypeError(f"the strategies come in a list, such as [{name_of(values)}, knockout]")
    if isinstance(values, Mapping) and not any(map(callable, values)):
        values = [named_strategy(strategy, str(name)) for name, strategy in values.items()]
    strategies = []
    for value in values:
        a_strategy(value)
        strategies.append(value)
    if not strategies:
        raise ValueError("there must be at least one strategy to choose from")
    return strategies


def _is_of_target_alone(function: Callable[..., object]) -> bool:
    if function is bool or isinstance(function, attrgetter | itemgetter | methodcaller):
        return True  # these have no signature to ask
    if not takes(function, 1):
        return False
    try:
        parameters = list(signature(function).parameters.values())
    except ValueError:
        return False
    match parameters:
        # In `lambda ship, limit=200: ...` the second is a setting, and no place for the target.
        case [Parameter(default=Parameter.empty), Parameter(default=int() | float() | str()), *_]:
            return True
    return not takes(function, 2)


def _of_target(test: Callable[[T], bool], attacker: T, target: T) -> bool:
    """Ships that pass a test."""
    return test(target)


def _both(one: Choice[T], other: Choice[T], attacker: T, target: T) -> bool:
    """Ships that both strategies pick."""
    return one(attacker, target) and other(attacker, target)


def _either(one: Choice[T], other: Choice[T], attacker: T, target: T) -> bool:
    """Ships that either strategy picks."""
    return one(attacker, target) or other(attacker, target)


def _opposite(strategy: Choice[T], attacker: T, target: T) -> bool:
    """Ships that a strategy does not pick."""
    return not strategy(attacker, target)


def _combined(one: AnyChoice[T], sign: str, other: AnyChoice[T]) -> Rule[T]:
    join = _both if sign == "&" else _either
    left = a_strategy(one)
    right = a_strategy(other)
    return Rule(f"{_operand(left, join)} {sign} {_operand(right, join)}", join, left, right)


def _operand(strategy: Choice[T], within: object = None) -> str:
    """Its name, in brackets if it is joined by another sign than the one around it."""
    join = strategy.func if isinstance(strategy, Rule) else None
    needs_brackets = join in (_both, _either) and join is not within
    return f"({strategy})" if needs_brackets else name_of(strategy)
