"""What a type checker knows of `@curried` functions: one signature for each way to call them.

Types cannot abstract over a parameter's name, so `strategy` and `strategies` each have their own.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, overload

from fleet.engine.joining import NamedPower
from fleet.engine.rules import AnyChoice, AnyChoices

T = TypeVar("T")
A = TypeVar("A", contravariant=True)
S = TypeVar("S", contravariant=True)
F = TypeVar("F", contravariant=True)
R = TypeVar("R", covariant=True)


class _OfAttacker(Protocol[A, R]):
    def __call__(self, attacker: A) -> R: ...


class _OfFleet(Protocol[F, R]):
    def __call__(self, fleet: F) -> R: ...


class _OfTwo(Protocol[A, S, R]):
    """What is left when arguments were given by name, out of order."""

    @overload
    def __call__(self, first: A, second: S, /) -> R: ...
    @overload
    def __call__(self, first: A, /) -> Callable[[S], R]: ...


class _WholeAttack(Protocol[T]):
    def __call__(self, attacker: T, target: T) -> T: ...


class Attack(Protocol[T]):
    @overload
    def __call__(self, attacker: T, target: T) -> T: ...
    @overload
    def __call__(self, attacker: T) -> NamedPower[T]: ...
    @overload
    def __call__(self, *, target: T) -> _OfAttacker[T, T]: ...


class _WholeMission(Protocol[A, F, R]):
    def __call__(self, attacker: A, strategy: Any, fleet: F) -> R: ...


class _MissionOfAttacker(Protocol[S, F, R]):
    @overload
    def __call__(self, strategy: S, fleet: F) -> R: ...
    @overload
    def __call__(self, strategy: S) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, *, fleet: F) -> Callable[[S], R]: ...


class Mission(Protocol[A, S, F, R]):
    @overload
    def __call__(self, attacker: A, strategy: S, fleet: F) -> R: ...
    @overload
    def __call__(self, attacker: A, strategy: S) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, attacker: A) -> _MissionOfAttacker[S, F, R]: ...
    @overload
    def __call__(self, attacker: A, *, fleet: F) -> Callable[[S], R]: ...
    @overload
    def __call__(self, *, strategy: S, fleet: F) -> _OfAttacker[A, R]: ...
    @overload
    def __call__(self, *, strategy: S) -> _OfTwo[A, F, R]: ...
    @overload
    def __call__(self, *, fleet: F) -> _OfTwo[A, S, R]: ...


class _WholeChoice(Protocol[A, F, R]):
    def __call__(self, attacker: A, strategies: Any, fleet: F) -> R: ...


class _ChoiceOfAttacker(Protocol[S, F, R]):
    @overload
    def __call__(self, strategies: S, fleet: F) -> R: ...
    @overload
    def __call__(self, strategies: S) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, *, fleet: F) -> Callable[[S], R]: ...


class Choice(Protocol[A, S, F, R]):
    @overload
    def __call__(self, attacker: A, strategies: S, fleet: F) -> R: ...
    @overload
    def __call__(self, attacker: A, strategies: S) -> _OfFleet[F, R]: ...
    @overload
    def __call__(self, attacker: A) -> _ChoiceOfAttacker[S, F, R]: ...
    @overload
    def __call__(self, attacker: A, *, fleet: F) -> Callable[[S], R]: ...
    @overload
    def __call__(self, *, strategies: S, fleet: F) -> _OfAttacker[A, R]: ...
    @overload
    def __call__(self, *, strategies: S) -> _OfTwo[A, F, R]: ...
    @overload
    def __call__(self, *, fleet: F) -> _OfTwo[A, S, R]: ...


class Currier(Protocol):
    """A caller may give strategies in more forms than the definition sees after its checks."""

    @overload
    def __call__(self, function: _WholeAttack[T]) -> Attack[T]: ...
    @overload
    def __call__(self, function: _WholeMission[T, F, R]) -> Mission[T, AnyChoice[T], F, R]: ...
    @overload
    def __call__(self, function: _WholeChoice[T, F, R]) -> Choice[T, AnyChoices[T], F, R]: ...
