"""Ships files and typed cells."""

import re
from dataclasses import replace
from string import ascii_uppercase

from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.edge.files import AnyPath, read_text
from escuadra_io.problems import Notify, Problem, quoted
from escuadra_io.tables.reader import Sheet, parse_row, parse_table
from escuadra_io.tables.rows import Column, Row
from escuadra_io.tables.text import decode
from escuadra_io.words import N_
from naval.board import BOARD, Cell, Shots
from naval.layout import Entry, Layout, LayoutError, layout_of
from naval.referee import aim

MEGABYTES = 1

CELL_COLUMNS = (
    Column(("fila", "fila_inicial", "row", "start_row", "f"), fields.whole),
    Column(("columna", "columna_inicial", "column", "start_column", "col", "c"), fields.whole),
)
_SHIP = (
    *CELL_COLUMNS,
    Column(
        ("direccion", "dirección", "direction", "dir", "orientación", "orientation", "sentido"),
        fields.text,
    ),
    Column(("largo", "longitud", "tamaño", "length", "size"), fields.whole),
)
_LETTERED = re.compile(r"(?P<row>[A-Za-z])(?:[ ;,]*|-)(?P<column>[0-9]{1,9})")


def parse_layout(text: str) -> Result[Layout, LayoutError]:
    r"""The layout in the text of a ships file, or the first rule that it breaks.

    >>> parse_layout("1;1;E;5\n3;3;N;4").failure()
    LayoutError(kind='overboard', line=2, details={'cell': Cell(row=0, column=3)})
    """
    return _layout(Success(text), lambda notes: None)


def read_layout(path: AnyPath) -> Result[Layout, LayoutError]:
    """As `parse_layout`, from a file. A missing or unreadable one is a Failure too.

    docs/formats.md describes the file.
    """
    return read_ships(path, lambda notes: None)


def read_ships(path: AnyPath, notify: Notify) -> Result[Layout, LayoutError]:
    """As `read_layout`, and `notify` hears of what was passed over, such as a title."""
    return _layout(read_text(path, MEGABYTES, notify), notify)


def decode_ships(data: bytes, notify: Notify) -> Result[Layout, LayoutError]:
    """As `read_ships`, from the bytes of the file."""
    return _layout(decode(data, notify), notify)


def parse_cell(line: str) -> Result[Cell, Problem]:
    """A typed `FILA;COLUMNA`, on the board or not.

    >>> print(parse_cell("3;2").unwrap(), parse_cell("x").failure().kind)
    3;2 malformed_shot
    """
    why = N_("{text} is not a shot; type ROW;COLUMN, for example 3;2")
    malformed = Problem.of("malformed_shot", why, text=quoted(line, 12))
    typed = parse_row(line, CELL_COLUMNS)
    return typed.map(lambda values: Cell(*values)).alt(lambda problem: malformed)


def parse_shot(text: str, earlier_shots: Shots = ()) -> Result[Cell, Problem]:
    """A cell to fire at, typed as `B5` or as `2;5`. A refusal names it in the same form.

    >>> print(parse_shot("b5").unwrap(), parse_shot("2;5").unwrap())
    2;5 2;5
    >>> parse_shot("k5")
    <Failure: K5 is off the board, which goes from A1 to J10>
    """
    lettered = _LETTERED.fullmatch(text.strip())
    if lettered:
        return _lettered(lettered["row"].upper(), int(lettered["column"]), earlier_shots)
    return parse_cell(text).bind(lambda cell: aim(earlier_shots, cell))


def parse_cell_name(text: str, earlier_shots: Shots = ()) -> Result[Cell, Problem]:
    """As `parse_shot`, for a screen whose rows have letters."""
    why = N_("{text} is not a cell; type its row and column, such as B5")
    not_cell = Problem.of("not_cell", why, text=quoted(text))
    typed = parse_shot(text, earlier_shots)
    return typed.alt(lambda problem: not_cell if problem.kind == "malformed_shot" else problem)


def _layout(text: Result[str, Problem], notify: Notify) -> Result[Layout, LayoutError]:
    def ships(table: Sheet) -> Result[Layout, LayoutError]:
        notify(table.notes)
        return layout_of(row.map(_entry).alt(LayoutError.like) for row in table.rows)

    return text.bind(lambda found: parse_table(found, _SHIP)).alt(LayoutError.like).bind(ships)


def _entry(row: Row) -> Entry:
    down, right, direction, length = row.values
    return Entry(row.line, Cell(down, right), direction.upper()[:20], length)


def _lettered(letter: str, column: int, earlier: Shots) -> Result[Cell, Problem]:
    name = f"{letter}{column}"
    cell = Cell(ascii_uppercase.index(letter) + 1, column)
    if cell not in BOARD:
        why = N_("{cell} is off the board, which goes from A1 to J10")
        return Failure(Problem.of("off_board", why, cell=name))
    return aim(earlier, cell).alt(lambda repeated: replace(repeated, details={"cell": name}))
