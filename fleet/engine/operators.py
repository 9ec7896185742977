"""Named powers join with +, and named strategies with &, | and ~."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial, reduce
from inspect import Parameter, isfunction, signature
from operator import add
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NoReturn, TypeVar, overload
from warnings import warn, warn_explicit

from toolz import compose_left
from toolz.functoolz import Compose

from escuadra_io.problems import unwrapped
from fleet.engine.checks import a_name, a_power, complete, first_step, takes, unchecked, wrong_kind
from fleet.engine.named import Named, name_of, value_text

T = TypeVar("T")
Choice = Callable[[T, T], bool]
AnyChoice = Callable[[T, T], bool] | Callable[[T], bool]
AnyChoices = Iterable[AnyChoice[T]] | Mapping[str, AnyChoice[T]]


MISSING: Any = object()
_STILL_A_FUNCTION = "it takes both the attacker and the target, and is still waiting for one"


class NamedPower(Named[Any], Generic[T]):
    """A power that joins with +. The one on the left applies first, as in a fleet file.

    >>> from fleet import X_WING, add_attack, turbo
    >>> both = add_attack(-999) + turbo
    >>> both, both(X_WING).attack
    (add_attack(-999) + turbo, 25)
    """

    _addition: "_Addition | None"

    def __init__(self, name: str, function: Callable[..., T], *given: object) -> None:
        self._addition = _addition_of(self)
        if self._addition:
            self._runs_as(_adding(self, self._addition))

    if TYPE_CHECKING:

        def __call__(self, ship: T) -> T: ...

    def __add__(self, other: Callable[[T], T]) -> "NamedPower[T]":
        return _joined(self, of_one_ship(other))

    def __radd__(self, other: Callable[[T], T]) -> "NamedPower[T]":
        return _joined(of_one_ship(other), self)


def steps_of(power: Callable[[T], T]) -> tuple[Callable[[T], T], ...]:
    """The parts of a power made with + or `compose`, in the order they apply.

    >>> from fleet import no_power, super_turbo, turbo
    >>> steps_of(compose_left(turbo, no_power + super_turbo))
    (turbo, no_power, super_turbo)
    """
    if isinstance(power, Compose):
        return tuple(step for part in (power.first, *power.funcs) for step in steps_of(part))
    return power.steps if isinstance(power, _Joined) else (power,)


def parts_of(power: Callable[[T], T]) -> tuple[Callable[[T], T], ...]:
    """Its steps, even behind a name, or in a definition that only applies the package's powers.

    >>> from fleet import super_turbo
    >>> parts_of(super_turbo)
    (turbo, turbo, turbo, add_durability(-45))
    """
    inner = power.function if isinstance(power, RenamedPower) else power
    if not isfunction(inner):
        return steps_of(inner)
    try:
        trace = inner(Trace())
    except Exception:  # it looked at the ship, so it is a step of its own
        return (power,)
    return trace.powers if isinstance(trace, Trace) else (power,)


@dataclass(frozen=True)
class Trace:
    """Stands in for a ship, and notes the powers that it goes through."""

    powers: tuple[Any, ...] = ()


def code_of(power: Callable[[T], T]) -> str:
    """The power as Python that makes it again, given the names of its parts."""
    steps = steps_of(power)
    return " + ".join(repr(step) if isinstance(step, Named) else name_of(step) for step in steps)


class RenamedPower(NamedPower[T]):
    def __repr__(self) -> str:
        """A name of several words is no Python, and a printed ship has to paste back."""
        if self.name.isidentifier():
            return self.name
        return f"named_power({code_of(self.function)}, {self.name!r})"


class _Joined(NamedPower[T]):
    """It prints as the `compose` of the same steps does, so it equals that."""

    @property
    def steps(self) -> tuple[Callable[[T], T], ...]:
        (steps,) = self.given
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


def of_one_ship(power: Callable[[T], T]) -> Callable[[T], T]:
    rule = "a power is a function from a ship to a ship"
    complete(a_power(power), rule)
    if not isinstance(power, NamedPower) and not takes(power, 1):
        raise TypeError(f"{rule}, and {name_of(power)} does not take just one")
    return power


# For speed, a chain of the package's own powers runs as one clamped addition for each stat.

_ADDERS = {"add_durability": (1, 0, 0), "add_shield": (0, 1, 0), "add_attack": (0, 0, 1)}


class _Addition(NamedTuple):
    """Each stat becomes max(floor, stat + amount). Two of these in a row are another."""

    ship: Any  # the class of the ships that it changes
    amounts: tuple[int, ...] = (0, 0, 0)
    floors: tuple[int, ...] = (0, 0, 0)

    def then(self, other: "_Addition") -> "_Addition":
        amounts = map(add, self.amounts, other.amounts)
        floors = map(max, other.floors, map(add, self.floors, other.amounts))
        return _Addition(self.ship, tuple(amounts), tuple(floors))


def _addition_of(power: NamedPower[Any]) -> _Addition | None:
    """None if the power may do anything else. No function of a user's is run to find out."""
    function = power.function
    if isinstance(power, _Joined) or not isfunction(function):
        steps = steps_of(power if isinstance(power, _Joined) else function)
    elif function.__module__ != "fleet.powers":
        return None
    elif function.__name__ in _ADDERS:
        (amount,) = power.given
        amounts = tuple(amount * share for share in _ADDERS[function.__name__])
        return _Addition(function.__annotations__["ship"], amounts)
    else:
        steps = parts_of(power)
        if not steps:  # no_power
            return _Addition(function.__annotations__.get("ship", tuple))
    additions: list[Any] = [getattr(step, "_addition", None) for step in steps]
    return reduce(_Addition.then, additions) if all(additions) else None


def _adding(power: NamedPower[Any], addition: _Addition) -> Callable[[Any], Any]:
    kind, (to_durability, to_shield, to_attack), (low_durability, low_shield, low_attack) = addition
    latest = (MISSING, None)  # in a mission, the same attacker comes back for every target

    def added(ship: Any) -> Any:
        nonlocal latest
        before, after = latest
        if ship is before:
            return after
        if not isinstance(ship, kind):
            if isinstance(ship, Trace):
                return Trace((*ship.powers, power))
            raise wrong_kind("the ship", "Ship", ship)
        name, durability, shield, attack, its_power = ship
        durability += to_durability
        shield += to_shield
        attack += to_attack
        durability = durability if durability > low_durability else low_durability
        shield = shield if shield > low_shield else low_shield
        attack = attack if attack > low_attack else low_attack
        after = unchecked(kind, (name, durability, shield, attack, its_power))
        latest = (ship, after)
        return after

    added.__qualname__ = power.name  # for Python's own message about a missing argument
    return added


class NamedStrategy(Named[bool], Generic[T]):
    """A named strategy. These combine with & (and), | (or) and ~ (not), and print as written.

    >>> from fleet import dangerous, knockout, weak
    >>> ~(weak | dangerous(100)) & knockout
    ~(weak | dangerous(100)) & knockout
    """

    def __init__(self, name: str, function: Callable[..., bool], *given: object) -> None:
        self._runs_as(_deciding(self, partial(function, *given) if given else function))

    if TYPE_CHECKING:

        @overload
        def __call__(self, attacker: T, target: T) -> bool: ...
        @overload
        def __call__(self, attacker: T) -> Callable[[T], bool]: ...
        def __call__(self, *ships: Any, **by_name: Any) -> Any: ...

    def __and__(self, other: AnyChoice[T]) -> "NamedStrategy[T]":
        return _combined(self, "&", other)

    def __rand__(self, other: AnyChoice[T]) -> "NamedStrategy[T]":
        return _combined(other, "&", self)

    def __or__(self, other: AnyChoice[T]) -> "NamedStrategy[T]":
        return _combined(self, "|", other)

    def __ror__(self, other: AnyChoice[T]) -> "NamedStrategy[T]":
        return _combined(other, "|", self)

    def __invert__(self) -> "NamedStrategy[T]":
        return NamedStrategy(f"~{_operand(self)}", _opposite, self)

    def __bool__(self) -> bool:
        """Only a warning, because `given or weak` is a fair way to choose a default."""
        advice = "to combine strategies write | for `or`, & for `and`, and ~ for `not`"
        warn(f"{self} counts as True here, so `{self} or x` is just {self}; {advice}", stacklevel=2)
        return True


class Unanswered(Named[Any]):
    """A question about two ships that has been given one, such as `weak(VADER)`."""

    def __bool__(self) -> NoReturn:
        raise TypeError(f"{self} is neither true nor false: {_STILL_A_FUNCTION}")


def _deciding(rule: NamedStrategy[T], function: Choice[T]) -> Callable[..., Any]:
    """The call of a strategy: it waits for a ship that is missing, and checks its answer."""

    def decide(attacker: T = MISSING, target: T = MISSING) -> Any:
        if attacker is MISSING or target is MISSING:
            return _given_one_ship(rule, attacker, target)
        answer = function(attacker, target)
        if answer is not True and answer is not False:
            _check_answer(rule, answer, target)
        return answer

    decide.__qualname__ = rule.name
    return decide


def _given_one_ship(rule: NamedStrategy[T], attacker: T, target: T) -> Unanswered:
    name = rule.name if rule.function not in (_both, _either, _opposite) else f"({rule})"
    if attacker is not MISSING:
        return Unanswered(f"{name}({value_text(attacker)})", rule, attacker)
    if target is MISSING:
        raise TypeError(f"{rule} takes an attacker and a target")
    return Unanswered(f"{name}(target={value_text(target)})", _of_attacker, rule, target)


def _check_answer(rule: NamedStrategy[T], answer: object, target: T) -> None:
    if callable(answer):
        cause = f"call it with its setting first, as in {rule}(200)"
        if isinstance(answer, Unanswered):
            cause = f"{answer.name.partition('(')[0]} was given one ship; {_STILL_A_FUNCTION}"
        raise TypeError(f"the strategy {rule} answers with a function, not yes or no: {cause}")
    if isinstance(answer, type(target)):
        message = f"the strategy {rule} answers with a ship, which counts as yes; is it a power?"
        # Python would warn only once for all the lambdas of a session; this is once for each use.
        warned = vars(rule).setdefault("_warned", {})
        warn_explicit(message, UserWarning, rule.name, 1, module=__name__, registry=warned)


def a_rule(value: Any) -> NamedStrategy[Any]:
    """A strategy that is about to be asked, so that its answers are checked."""
    choice = _a_strategy(value)
    return choice if isinstance(choice, NamedStrategy) else NamedStrategy(name_of(choice), choice)


def _a_strategy(value: Any) -> Choice[Any]:
    """A function of (attacker, target). One of the target alone is made into that."""
    rule = "a strategy is a function of the target, or of (attacker, target)"
    if isinstance(value, NamedStrategy):
        return value
    if not callable(unwrapped(value, "the strategy")):
        raise TypeError(f"{rule}, such as weak, not a {name_of(value)}")
    if isinstance(value, NamedPower):
        raise TypeError(f"{rule}, that says yes or no; {name_of(value)} is a power")
    choice: Choice[Any] = complete(value, rule)
    if _is_of_target_alone(value):
        return NamedStrategy(name_of(value), of_target, value)._defined_by(value)
    if not takes(value, 2):
        raise TypeError(f"{rule}, and {name_of(value)} takes neither")
    return choice


def some_strategies(values: Any) -> list[Choice[Any]]:
    """Functions of (attacker, target), from a list or from a dict of names."""
    return [_a_strategy(value) for value in candidates(values)]


def candidates(values: Any) -> list[Any]:
    """The strategies of a list as they are, or those of a dict under their names."""
    if not isinstance(unwrapped(values, "the list of strategies"), Iterable):
        raise TypeError(f"the strategies come in a list, such as [{name_of(values)}, knockout]")
    if isinstance(values, Mapping) and not any(map(callable, values)):
        values = [
            NamedStrategy(a_name(str(name)), _a_strategy(each)) for name, each in values.items()
        ]
    strategies = []
    for value in values:
        _a_strategy(value)
        strategies.append(value)
    if not strategies:
        raise ValueError("there must be at least one strategy to choose from")
    return strategies


def _is_of_target_alone(function: Callable[..., object]) -> bool:
    if not takes(function, 1):
        return False
    if not takes(function, 2):
        return True
    try:
        parameters = list(signature(first_step(function)).parameters.values())
    except ValueError:
        return False
    match parameters:
        # In `lambda ship, limit=200: ...` the second is a setting, and no place for the target.
        case [Parameter(default=Parameter.empty), Parameter(default=int() | float() | str()), *_]:
            return True
    return False


def of_target(test: Callable[[T], bool], attacker: T, target: T) -> bool:
    """Ships that pass a test."""
    return test(target)


def _of_attacker(strategy: Choice[T], target: T, attacker: T) -> bool:
    """Whether an attacker would attack this target."""
    return strategy(attacker, target)


def _both(one: Choice[T], other: Choice[T], attacker: T, target: T) -> bool:
    """Ships that both strategies pick."""
    return one(attacker, target) and other(attacker, target)


def _either(one: Choice[T], other: Choice[T], attacker: T, target: T) -> bool:
    """Ships that either strategy picks."""
    return one(attacker, target) or other(attacker, target)


def _opposite(strategy: Choice[T], attacker: T, target: T) -> bool:
    """Ships that a strategy does not pick."""
    return not strategy(attacker, target)


def _combined(one: AnyChoice[T], sign: str, other: AnyChoice[T]) -> NamedStrategy[T]:
    join = _both if sign == "&" else _either
    left = a_rule(one)
    right = a_rule(other)
    return NamedStrategy(
        f"{_operand(left, join)} {sign} {_operand(right, join)}", join, left, right
    )


def _operand(strategy: Choice[T], within: object = None) -> str:
    """Its name, in brackets if it is joined by another sign than the one around it."""
    join = strategy.function if isinstance(strategy, NamedStrategy) else None
    needs_brackets = join in (_both, _either) and join is not within
    return f"({strategy})" if needs_brackets else name_of(strategy)
