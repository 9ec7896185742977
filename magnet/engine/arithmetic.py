"""Numbers of any type read as fractions, and fractions written as people write them."""

from decimal import Context, Decimal, InvalidOperation
from fractions import Fraction
from numbers import Rational

Number = int | float | Fraction | Decimal | str

_DIGITS = Context(prec=60)
_MOST_EXPONENT = 400  # past every float
_LONG_DENOMINATOR = 10**12
_MOST_PLACES = 20  # further from the decimal point, an exponent reads better than zeros


def exact(number: Number) -> Fraction:
    """A float means the decimal that it prints as. What is not a finite number is a ValueError.

    >>> exact(0.1), exact("1/3")
    (Fraction(1, 10), Fraction(1, 3))
    """
    if isinstance(number, Fraction):
        return number
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    text = str(number)
    try:
        if "/" in text:
            return Fraction(text)
        decimal = Decimal(text)
        if decimal.is_finite() and abs(decimal.adjusted()) <= _MOST_EXPONENT:
            return Fraction(decimal)
    except (InvalidOperation, ZeroDivisionError):
        pass
    raise ValueError(f"{number!r} is not a finite number of a usable size")


def written(number: Fraction) -> str:
    """A decimal, or a ratio if the decimal would not be exact and the ratio is short.

    >>> written(Fraction(4, 5)), written(Fraction(1, 3)), written(Fraction(10**30))
    ('0.8', '1/3', '1e+30')
    """
    decimal = decimal_of(number)
    if decimal != number and number.denominator < _LONG_DENOMINATOR:
        return str(number)
    style = "f" if abs(decimal.adjusted()) <= _MOST_PLACES else "g"
    return format(decimal.normalize(_DIGITS), style)


def decimal_of(number: Fraction) -> Decimal:
    """The number to 60 digits, at sizes that a float cannot hold too.

    >>> decimal_of(Fraction(1, 8))
    Decimal('0.125')
    """
    return _DIGITS.divide(number.numerator, number.denominator)


def square_root(number: Fraction) -> float:
    """The root, even of a number that is too large or too small for a float.

    >>> square_root(Fraction(10**400))
    1e+200
    """
    return float(decimal_of(number).sqrt(_DIGITS))


def difference(one: Fraction, other: Fraction) -> tuple[int, int]:
    """The top and bottom of one - other. It is quick because it does not reduce them.

    >>> difference(Fraction(1, 2), Fraction(1, 4))
    (2, 8)
    """
    top, bottom = one.as_integer_ratio()
    other_top, other_bottom = other.as_integer_ratio()
    return top * other_bottom - other_top * bottom, bottom * other_bottom
