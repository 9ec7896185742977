"""Functions that print by name, never as an address."""

from functools import partial

from toolz.functoolz import Compose, curry


class Named:
    """A power or a strategy, which prints as its name."""

    name: str

    def __repr__(self) -> str:
        return self.name


def name_of(function: object) -> str:
    """The parts of a composition are joined with + in the order they apply, as in a fleet file.

    >>> from toolz import compose
    >>> name_of(compose(str, abs)), name_of(partial(max, 3))
    ('abs + str', 'max(3)')
    """
    match function:
        case Named(name=name):
            return name
        case Compose(first=first, funcs=others):
            return " + ".join(map(name_of, (first, *others)))
        case partial() | curry() if function.args or function.keywords:
            keywords = (f"{key}={_argument(value)}" for key, value in function.keywords.items())
            arguments = ", ".join([*map(_argument, function.args), *keywords])
            return f"{name_of(function.func)}({arguments})"
    return getattr(function, "__name__", type(function).__name__)


def _argument(value: object) -> str:
    plain = callable(value) or type(value).__repr__ is object.__repr__
    return name_of(value) if plain else repr(value)
