"""Names and numbers of any size, made to fit in a picture."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from escuadra_io.figures import literal

_LONGEST = 40
_MOST_IN_FULL = 10**9


def label(name: object) -> str:
    """A user's text, cut short and safe to draw."""
    text = str(name)
    return literal(text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "...")


def brief(number: int) -> str:
    """In full, unless it is long.

    >>> brief(1234), brief(-12_346 * 10**400)
    ('1,234', '-1.235e+404')
    """
    return f"{number:,}" if abs(number) < _MOST_IN_FULL else f"{Decimal(number):.3e}"


def briefly_counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{brief(number)} {noun}s"


@dataclass(frozen=True)
class Scale:
    """The power of ten that an axis counts in, since matplotlib draws only what fits a float.

    >>> scale = Scale.of([0, 25 * 10**400])
    >>> scale(25 * 10**400), scale.titled("Ships")
    (2.5, 'Ships, in units of 1e401')
    """

    exponent: int

    @staticmethod
    def of(numbers: Iterable[float]) -> "Scale":
        largest = int(max(map(abs, numbers), default=0))
        return Scale(Decimal(largest).adjusted() if largest >= 10**6 else 0)

    def __call__(self, number: float) -> float:
        return float(number / 10**self.exponent)

    def titled(self, title: str) -> str:
        return f"{title}, in units of 1e{self.exponent}" if self.exponent else title
