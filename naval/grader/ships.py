"""The ships files that are tried. Each bad one breaks a single rule, by as little as it can."""

from naval.edge.reading import parse_layout
from naval.grader.cases import Case, lines

_FLEET = "2;2;E;5 4;2;E;4 6;2;E;3 8;2;E;3"  # all but the ship of two
_PLAIN = f"{_FLEET} 8;8;E;2"

_FILES = (
    _PLAIN,
    "7;2;N;5 2;4;S;4 9;9;O;3 2;7;E;3 6;8;N;2",  # every direction
    # This one still fits with N and S, E and O, or row and column mixed up.
    "3;6;E;5 7;2;S;4 8;7;O;3 8;3;N;3 9;4;S;2",
    "1;6;E;5 7;10;S;4 10;3;O;3 3;1;N;3 5;5;S;2",  # ending in each corner
    "1;5;O;5 7;1;S;4 10;8;E;3 3;10;N;3 5;5;O;2",  # the same, the other way round
    "1;1;E;5 1;10;S;4 10;10;O;3 10;1;N;3 5;5;E;2",  # starting in each corner
    "3;3;E;5 4;3;E;4 5;3;S;3 5;4;E;3 3;8;E;2",  # touching side by side, and end to end
    "8;8;E;2 8;2;E;3 6;2;E;3 4;2;E;4 2;2;E;5",  # shortest first
    "6;2;E;3 2;2;E;5 8;8;E;2 4;2;E;4 8;2;E;3",
    # A position off the board, for a ship that points back into it.
    *(f"{_FLEET} {ship}" for ship in ("0;8;S;2", "11;8;N;2", "9;0;E;2", "9;11;O;2")),
    *(f"{_FLEET} {ship}" for ship in ("-3;8;S;2", "8;40;O;2", "a;8;S;2", "9;b;E;2")),
    f"0;8;E;2 {_FLEET}",
    # Whichever way a program takes these, the ship would fit.
    *(f"{_FLEET} 8;8;{direction};2" for direction in ("W", "NE", "1", "", "X")),
    f"8;8;X;2 {_FLEET}",
    *(f"{_FLEET} 2;9;S;{length}" for length in ("0", "-2", "1000", "", "1", "6")),
    "2;2;E;6 4;2;E;4 6;2;E;3 8;2;E;3 8;8;E;2",
    "2;2;E;6 4;2;E;4 6;2;E;3 8;2;E;3 8;8;E;1",  # 17 cells, as in a true fleet
    *(_PLAIN.replace(ship, "") for ship in _PLAIN.split()),
    "2;2;E;5",
    *(f"{_PLAIN} 10;2;E;{length}" for length in (5, 4, 3, 2)),
    *(
        " ".join(f"{2 * row};2;E;{length}" for row, length in enumerate(lengths, 1))
        for lengths in ("54422", "44432", "53333", "55332", "54432", "54333", "54322", "44332")
    ),
    # One cell over each border, on the first line and on the last.
    *(f"{ship} {_FLEET}" for ship in ("1;8;N;2", "10;8;S;2", "9;10;E;2", "9;1;O;2")),
    *(
        f"2;2;E;2 4;2;E;4 6;2;E;3 8;2;E;3 {ship}"
        for ship in ("4;8;N;5", "7;10;S;5", "9;7;E;5", "9;4;O;5")
    ),
    f"{_FLEET} 2;4;S;2",  # its first cell, on the first ship
    f"{_FLEET} 9;3;N;2",  # its last cell, on the ship before
    f"{_FLEET} 4;6;O;2",  # tail to tail
    f"{_FLEET} 5;2;S;2",  # on another's first cell
    "2;2;E;5 4;2;E;4 6;2;E;3 6;2;E;3 8;8;E;2",  # the same line twice
    "2;2;S;5 9;2;N;4 6;6;E;3 8;4;E;3 8;8;E;2",  # in one column
    "2;2;E;5 4;2;E;4 6;2;E;3 5;3;S;3 8;8;E;2",  # a cross
    "6;5;N;5 4;3;E;4 8;2;E;3 8;6;E;3 10;2;E;2",  # across a ship that points north
    "4;7;O;5 2;5;S;4 8;2;E;3 8;6;E;3 10;2;E;2",  # and across one that points west
)

# The project's reader says which rule each file breaks, and so which check it belongs to.
_RULE_OF_FIELD = {"fila": "position", "columna": "position", "direccion": "direction"}
_RULE_OF_KIND = {"west": "direction", "no_value": "length", "field_count": "length"}


def _rule_broken(ships: str) -> str | None:
    error = parse_layout(ships).swap().value_or(None)
    if error is None:
        return None
    field = str(error.details.get("field"))
    return _RULE_OF_FIELD.get(field) or _RULE_OF_KIND.get(error.kind, error.kind)


_RULES = {Case(ships): _rule_broken(ships) for ships in map(lines, _FILES)}


def breaking(rule: str | None) -> tuple[Case, ...]:
    r"""The files that `read_layout` refuses by this rule.

    >>> breaking("sixth_ship")[0].ships.count("\n")
    6
    """
    return tuple(case for case, broken in _RULES.items() if broken == rule)


VALID = breaking(None)
PLAIN = Case(lines(_PLAIN))
