"""One field of a table, or one typed value, read as a number or as text."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import product

from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, quoted
from escuadra_io.words import LANGUAGES, N_, _, speaking

MOST_DIGITS = 50
MOST_EXPONENT = 308
FORMULA_STARTS = ("=", "+", "-", "@", "'")

DECIMAL = re.compile(r"[+-]?(?P<digits>\d++[.,]?\d*+|[.,]\d++)(?:e(?P<power>[+-]?\d++))?", re.I)
GROUPED = re.compile(  # with a mark between the thousands, and perhaps another before decimals
    r"[+-]?[1-9]\d{0,2}(?P<mark>[.,'\u2019\s])\d{3}(?:(?P=mark)\d{3})*"
    r"(?:(?!(?P=mark))(?P<point>[.,])\d+)?"
)
TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")  # thousands or decimals
_RATIO = re.compile(r"(?P<top>[+-]?\d++)/(?P<bottom>0*+\d++)")  # the bottom is not zero
_MISSING = N_("a value is missing")
_QUOTES = "'\"\u2018\u2019\u201c\u201d"


def exact(field: str) -> Result[Fraction, Problem]:
    """The number as written: a decimal with a point or a comma, or a ratio.

    >>> exact("0,8"), exact("-1/3")
    (<Success: 4/5>, <Success: -1/3>)
    >>> exact("nan").failure().kind, exact("1e999999999").failure().kind
    ('not_number', 'number_limit')
    """
    if "/" not in field:
        return _decimal(field)
    ratio = _RATIO.fullmatch(bare(field))
    if not ratio:
        return not_number(field)
    return Result.do(
        top / bottom for top in _decimal(ratio["top"]) for bottom in _decimal(ratio["bottom"])
    )


def whole(field: str) -> Result[int, Problem]:
    """A whole number. `1.000` is refused: it is one in some countries and a thousand in others.

    >>> whole("5.0"), whole("1.000").failure().kind, whole("5.5").failure().kind
    (<Success: 5>, 'ambiguous_number', 'not_whole')
    >>> whole("1.718.000")
    <Success: 1718000>
    """
    if field.isdecimal() and len(field) <= MOST_DIGITS:
        return Success(int(field))
    if TWO_WAYS.fullmatch(bare(field)):
        return ambiguous(field)
    grouped = GROUPED.fullmatch(bare(field))
    return _decimal(field.replace(grouped["mark"], "") if grouped else field).bind(
        lambda value: Success(int(value)) if value.denominator == 1 else not_whole(field)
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
    return Success(field) if field else refuse("no_value", _MISSING, field)


def folded(name: str) -> str:
    """A name reduced to what matters when looking it up: no case, accents, spaces or signs.

    >>> folded(" <Dirección_Inicial> ")
    'direccioninicial'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def meant(typed: str, names: Iterable[str]) -> str | None:
    """Which of the names, each marked with `N_`, was typed in any language.

    >>> meant("FACIL", ["easy", "hard"]), meant("fáciles", ["easy", "hard"])
    ('easy', None)
    """
    for name, lang in product(names, LANGUAGES):
        with speaking(lang):
            if folded(_(name)) == folded(typed):
                return name
    return None


def bare(field: str) -> str:
    """A number without the padding, quotes and typographic minus that editors add."""
    return field.strip().strip(_QUOTES).strip().replace("\u2212", "-")


def refuse(kind: str, message: str, field: str, **details: object) -> Failure[Problem]:
    """The Failure for a field, which its message quotes as `{text}`."""
    return Failure(Problem(kind, None, {"text": quoted(field), **details}, message))


def readings(field: str) -> dict[str, str]:
    """What a number that reads two ways may mean.

    >>> readings("-58,380")
    {'decimal': '-58.38', 'thousands': '-58380'}
    """
    number = bare(field).replace(",", ".")
    return {"decimal": number.rstrip("0").rstrip("."), "thousands": number.replace(".", "")}


def ambiguous(field: str) -> Failure[Problem]:
    """For a number that reads two ways. With a fourth decimal, or fewer, it reads one way."""
    message = N_(
        "{text} is ambiguous: it may be {decimal} or {thousands}; "
        "write {clear} for the first, or {thousands} for the second"
    )
    number = bare(field)
    clear = number.rstrip("0").rstrip(".,") if number.endswith("0") else f"{number}0"
    return refuse("ambiguous_number", message, field, clear=clear, **readings(field))


def not_number(field: str) -> Failure[Problem]:
    return refuse("not_number", N_("{text} is not a number"), field)


def not_whole(field: str) -> Failure[Problem]:
    return refuse("not_whole", N_("{text} is not a whole number"), field)


def _decimal(field: str) -> Result[Fraction, Problem]:
    number = bare(field)
    if not number:
        return refuse("no_value", _MISSING, field)
    match = DECIMAL.fullmatch(number)
    if not match and GROUPED.fullmatch(number):
        message = N_("{text} is ambiguous here; write it with no thousands mark")
        return refuse("ambiguous_number", message, field)
    if not match:
        return not_number(field)
    if _short_enough(match["digits"], match["power"] or ""):
        value = Decimal(number.replace(",", "."))
        if abs(value.adjusted()) <= MOST_EXPONENT:
            return Success(Fraction(value))
    message = N_("{text} is over the limit of {digits} digits and exponent {exponent}")
    return refuse("number_limit", message, field, digits=MOST_DIGITS, exponent=MOST_EXPONENT)


def _short_enough(digits: str, power: str) -> bool:
    """Judged by length alone: 1e999999999 must be refused without being computed."""
    count = len(digits.replace(".", "").replace(",", ""))
    return count <= MOST_DIGITS and len(power.lstrip("+-0")) <= len(str(MOST_EXPONENT))
