"""The language of a table or a figure, and names and numbers of any size in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING

from escuadra_io.figures import literal
from escuadra_io.words import _, language, speaking
from fleet.engine.named import name_of

if TYPE_CHECKING:
    from matplotlib.axis import Axis

_LONGEST = 40
_MOST_IN_FULL = 10**9


def a_language(lang: str | None) -> str:
    """The one asked for, or else the one being spoken. An unknown one is a ValueError."""
    with speaking(lang or language()):
        return language()


def names_of(functions: Sequence[object]) -> tuple[str, ...]:
    """Different functions of one name, as lambdas are, are told apart by their place, from 1.

    >>> names_of([abs, lambda: 1, lambda: 2, abs])
    ('abs', '<lambda> #2', '<lambda> #3', 'abs')
    """
    names = [name_of(function) for function in functions]
    one_of = dict(zip(names, functions, strict=True))
    shared = {name for name, each in zip(names, functions, strict=True) if each != one_of[name]}
    return tuple(f"{name} #{n}" if name in shared else name for n, name in enumerate(names, 1))


def label(name: object) -> str:
    """A user's text, cut short and safe to draw."""
    text = str(name)
    return literal(text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "...")


def brief(number: int) -> str:
    """In full, unless it is long.

    >>> brief(1234), brief(-12_346 * 10**400)
    ('1,234', '-1.235e+404')
    """
    return written(number, ",") if abs(number) < _MOST_IN_FULL else written(Decimal(number), ".3e")


def written(number: float | Decimal, form: str) -> str:
    """Spanish groups digits with spaces, and has a decimal comma.

    >>> with speaking("es"):
    ...     written(1234.5, ",.1f")
    '1 234,5'
    """
    text = format(number, form)
    return text.replace(",", " ").replace(".", ",") if language() == "es" else text


def number_ticks(*axes: "Axis") -> None:
    """matplotlib writes the ticks when the figure is shown, so the language goes with them."""

    def tick(lang: str, value: float, _place: int) -> str:
        with speaking(lang):
            return written(round(value, 12) + 0, ",.12g")

    for axis in axes:
        axis.set_major_formatter(partial(tick, language()))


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
        scaled = _("{title}, in units of 1e{exponent}").format(title=title, exponent=self.exponent)
        return scaled if self.exponent else title
