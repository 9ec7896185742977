"""One field of a table, or one typed value, read as a number or as text."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from returns.result import Failure, Result, Success

from escuadra_io.pure.problems import Problem, quoted

MOST_DIGITS = 50
MOST_EXPONENT = 308
FORMULA_STARTS = ("=", "+", "-", "@", "'")

DECIMAL = re.compile(r"[+-]?(?P<digits>\d++[.,]?\d*+|[.,]\d++)(?:e(?P<power>[+-]?\d++))?", re.I)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[.,]\d{3})+")
_THOUSANDS = re.compile(r"[+-]?\d{1,3}(?:[.,\s]\d{3})+(?:[.,]\d+)?")
_QUOTES = "'\"\u2018\u2019\u201c\u201d"


def _refuse(kind: str, field: str, **details: object) -> Failure[Problem]:
    return Failure(Problem(kind, details={"text": quoted(field), **details}))


def bare(field: str) -> str:
    """A number without the padding, quotes and typographic minus that editors add."""
    return field.strip().strip(_QUOTES).strip().replace("\u2212", "-")


def _decimal(field: str) -> Result[Fraction, Problem]:
    match = DECIMAL.fullmatch(number := bare(field))
    if not match:
        kind = "ambiguous_number" if _THOUSANDS.fullmatch(number) else "not_number"
        return _refuse(kind if number else "no_value", field)
    # The lengths come first: 1e999999999 must be refused without being computed.
    power = (match["power"] or "").lstrip("+-0") or "0"
    if (
        sum(map(str.isdigit, match["digits"][: MOST_DIGITS + 2])) > MOST_DIGITS
        or len(power) > len(str(MOST_EXPONENT))
        or abs((value := Decimal(number.replace(",", "."))).adjusted()) > MOST_EXPONENT
    ):
        return _refuse("number_limit", field, digits=MOST_DIGITS, exponent=MOST_EXPONENT)
    return Success(Fraction(value))


def exact(field: str) -> Result[Fraction, Problem]:
    """The number as written: a decimal with a point or a comma, or a ratio.

    >>> exact("0,8"), exact("-1/3")
    (<Success: 4/5>, <Success: -1/3>)
    >>> exact("nan").failure().kind, exact("1e999999999").failure().kind
    ('not_number', 'number_limit')
    """
    if "/" not in field:
        return _decimal(field)
    ratio = re.fullmatch(r"([+-]?\d++)/(0*+\d++)", bare(field))
    if not ratio:
        return _refuse("not_number", field)
    return _decimal(ratio[1]).bind(lambda top: _decimal(ratio[2]).map(lambda under: top / under))


def whole(field: str) -> Result[int, Problem]:
    """A whole number. `1.000` is refused: it is one in some countries and a thousand in others.

    >>> whole("5.0"), whole("1.000").failure().kind, whole("5.5").failure().kind
    (<Success: 5>, 'ambiguous_number', 'not_whole')
    """
    if field.isdecimal() and len(field) <= MOST_DIGITS:
        return Success(int(field))
    if GROUPED.fullmatch(bare(field)):
        return _refuse("ambiguous_number", field)
    return _decimal(field).bind(
        lambda value: Success(int(value)) if value.denominator == 1 else _refuse("not_whole", field)
    )


def text(field: str) -> Result[str, Problem]:
    """Text as written, less single quotes around it or the apostrophe that guards a formula.

    >>> text("'=1+1"), text("'E'")
    (<Success: =1+1>, <Success: E>)
    """
    if field.startswith("'") and field[1:].startswith(FORMULA_STARTS):
        return Success(field[1:])
    if len(field) > 2 and field[0] + field[-1] in ("''", "\u2018\u2019", "\u201c\u201d"):
        return Success(field[1:-1].strip())
    return Success(field) if field else _refuse("no_value", field)


def folded(name: str) -> str:
    """A name reduced to what matters when looking it up: no case, accents, spaces or signs.

    >>> folded(" <Dirección_Inicial> ")
    'direccioninicial'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
