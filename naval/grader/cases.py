"""What a program is tried with: ships files, good and bad, and whole games.

Only the inputs are written here. The project's referee gives every answer.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from more_itertools import interleave_evenly, interleave_longest

from naval.board import CELLS, LENGTHS, Cell, Outcome, Shot, Shots
from naval.edge.reading import parse_layout
from naval.game import Game, play
from naval.layout import Layout
from naval.opponent import unfold
from naval.referee import answer

# Not the usual names, which a program could have written into its source.
SHIPS_FILE = "mis_barcos.csv"
REPORT_FILE = "mi_reporte.txt"
SCRIPT_FILE = "oponente.guion"
TRACE_FILE = "oponente.traza"

# Typed after every script, so that a program which plays on is seen to, and meets no end of input.
# The opponent has it too after losing, so a program that lets it reply can still come to its end.
SPARE = Cell(7, 8)


class Case(NamedTuple):
    """The ships file (None: absent), what is typed, and the shots of both sides in turn.

    The opponent ends the run when it runs out of `shots`, so a file is tried without a game.
    """

    ships: str | None
    typed: str = f"{SPARE}\n"
    shots: Shots = ()
    arguments: tuple[str, ...] = (SHIPS_FILE, REPORT_FILE)
    old_report: str | None = None
    input_ends: bool = True  # at a terminal it does not
    enemy_from_one: bool = False  # never in a check, as the course's TDA counts from 0

    @property
    def layout(self) -> Layout:
        return parse_layout(self.ships or "").unwrap()

    @property
    def player_shots(self) -> Shots:
        return self.shots[0::2]

    @property
    def enemy_shots(self) -> Shots:
        return self.shots[1::2]

    @property
    def game(self) -> Game:
        return play(Game(self.layout), self.shots).unwrap()

    def files(self) -> dict[str, str]:
        """What the program's folder starts with."""
        answers = "".join(outcome for _, outcome in self.player_shots)
        cells = [cell for cell, _ in self.enemy_shots]
        if len(self.shots) % 2:  # the player wins
            cells.append(SPARE)
        fired = "".join(f"{cell if self.enemy_from_one else from_zero(cell)}\n" for cell in cells)
        files = {
            SHIPS_FILE: self.ships,
            REPORT_FILE: self.old_report,
            SCRIPT_FILE: f"{answers}.\n{fired}",
        }
        return {name: text for name, text in files.items() if text is not None}


def from_zero(cell: Cell) -> Cell:
    """A cell of the board as the TDA sees it.

    >>> print(from_zero(Cell(3, 2)))
    2;1
    """
    return Cell(cell.row - 1, cell.column - 1)


def lines(words: str) -> str:
    r"""A file, or what is typed, with each word on a line.

    >>> lines("3;2 5;5")
    '3;2\n5;5\n'
    """
    return "".join(f"{word}\n" for word in words.split())


# The ships files. Each bad one breaks a single rule, by as little as it can.


def _files(*ships: str) -> tuple[Case, ...]:
    return tuple(Case(lines(each)) for each in ships)


_FOUR = "2;2;E;5 4;2;E;4 6;2;E;3 8;2;E;3"  # all but the ship of two
_PLAIN = f"{_FOUR} 8;8;E;2"

PLAIN = Case(lines(_PLAIN))
VALID = _files(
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
)
BAD_POSITION = _files(
    # Off the board, for a ship that points back into it.
    *(f"{_FOUR} {ship}" for ship in ("0;8;S;2", "11;8;N;2", "9;0;E;2", "9;11;O;2")),
    *(f"{_FOUR} {ship}" for ship in ("-3;8;S;2", "8;40;O;2", "a;8;S;2", "9;b;E;2")),
    f"0;8;E;2 {_FOUR}",
)
BAD_DIRECTION = _files(
    # Whichever way a program takes these, the ship would fit.
    *(f"{_FOUR} 8;8;{direction};2" for direction in ("W", "NE", "1", "", "X")),
    f"8;8;X;2 {_FOUR}",
)
BAD_LENGTH = _files(
    *(f"{_FOUR} 2;9;S;{length}" for length in ("0", "-2", "1000", "", "1", "6")),
    "2;2;E;6 4;2;E;4 6;2;E;3 8;2;E;3 8;8;E;2",
    "2;2;E;6 4;2;E;4 6;2;E;3 8;2;E;3 8;8;E;1",  # 17 cells, as in a true layout
)
FEW_SHIPS = _files(*(_PLAIN.replace(ship, "") for ship in _PLAIN.split()), "2;2;E;5")
MANY_SHIPS = _files(*(f"{_PLAIN} 10;2;E;{length}" for length in (5, 4, 3, 2)))
WRONG_MIX = _files(
    *(
        " ".join(f"{2 * row};2;E;{length}" for row, length in enumerate(lengths, 1))
        for lengths in ("54422", "44432", "53333", "55332", "54432", "54333", "54322", "44332")
    )
)
OVERBOARD = _files(
    # One cell over each border, on the first line and on the last.
    *(f"{ship} {_FOUR}" for ship in ("1;8;N;2", "10;8;S;2", "9;10;E;2", "9;1;O;2")),
    *(
        f"2;2;E;2 4;2;E;4 6;2;E;3 8;2;E;3 {ship}"
        for ship in ("4;8;N;5", "7;10;S;5", "9;7;E;5", "9;4;O;5")
    ),
)
OVERLAP = _files(
    f"{_FOUR} 2;4;S;2",  # its first cell, on the first ship
    f"{_FOUR} 9;3;N;2",  # its last cell, on the ship before
    f"{_FOUR} 4;6;O;2",  # tail to tail
    f"{_FOUR} 5;2;S;2",  # on another's first cell
    "2;2;E;5 4;2;E;4 6;2;E;3 6;2;E;3 8;8;E;2",  # the same line twice
    "2;2;S;5 9;2;N;4 6;6;E;3 8;4;E;3 8;8;E;2",  # in one column
    "2;2;E;5 4;2;E;4 6;2;E;3 5;3;S;3 8;8;E;2",  # a cross
    "6;5;N;5 4;3;E;4 8;2;E;3 8;6;E;3 10;2;E;2",  # across a ship that points north
    "4;7;O;5 2;5;S;4 8;2;E;3 8;6;E;3 10;2;E;2",  # and across one that points west
)


# The games.

# These layouts touch the borders and one another, and neither is the same with its axes swapped.
# Most games use PLAIN instead, so a program that wrongly refuses such a file still gets to play.
_AWKWARD = Case(lines("1;1;E;5 5;2;N;4 10;10;O;3 6;10;S;3 9;8;E;2"))
_THEIRS = parse_layout(lines("10;1;E;5 1;10;S;4 2;3;S;3 2;4;E;3 6;6;O;2")).unwrap()


def _game(ours: Sequence[Cell], theirs: Sequence[Cell], file: Case = PLAIN) -> Case:
    """The case in which player and opponent fire at these cells, until one wins or has no more."""
    layout = file.layout

    def next_shot(game: Game) -> Shot:
        if game.turn == "player":
            return answer(_THEIRS, game.player_shots, ours[len(game.player_shots)])
        return answer(layout, game.enemy_shots, theirs[len(game.enemy_shots)])

    *_, end = islice(unfold(Game(layout), next_shot), len(ours) + len(theirs) + 1)
    typed = "".join(f"{cell}\n" for cell in (*ours, SPARE))
    return Case(file.ships, typed, end.unwrap().shots)


def _targets(target: Layout, hits: Sequence[int], misses: int) -> list[Cell]:
    """So many hits on each ship, taken by turns and mixed with the misses. A hit comes last."""
    struck = (ship[:count] for ship, count in zip(target.ships, hits, strict=True))
    *early, last = interleave_longest(*struck)
    taken = {SPARE, *(cell for ship in target.ships for cell in ship)}
    water = [cell for cell in CELLS if cell not in taken]
    spread = water[:: len(water) // misses][:misses]
    return [*interleave_evenly([early, spread]), last]


WIN = _game(
    _targets(_THEIRS, hits=LENGTHS, misses=4),
    _targets(PLAIN.layout, hits=(0, 4, 0, 0, 2), misses=14),
)
LOSS = _game(
    _targets(_THEIRS, hits=(0, 4, 1, 0, 2), misses=13),
    _targets(PLAIN.layout, hits=LENGTHS, misses=3),
)
CLOSE_WIN = _game(
    _targets(_THEIRS, hits=LENGTHS, misses=2),
    _targets(PLAIN.layout, hits=(4, 4, 3, 3, 2), misses=2),
)
CLOSE_LOSS = _game(
    _targets(_THEIRS, hits=(5, 4, 3, 3, 1), misses=2),
    _targets(_AWKWARD.layout, hits=LENGTHS, misses=1),
    _AWKWARD,
)
SURVIVORS = _game(
    _targets(_THEIRS, hits=LENGTHS, misses=1),
    _targets(PLAIN.layout, hits=(4, 1, 3, 2, 1), misses=6),
)
LONG_WIN = _game(
    _targets(_THEIRS, hits=LENGTHS, misses=81),
    _targets(_AWKWARD.layout, hits=(5, 4, 3, 3, 0), misses=82),
    _AWKWARD,
)
GAMES = (WIN, LOSS, CLOSE_WIN, CLOSE_LOSS, SURVIVORS, LONG_WIN)


def _second_shot(outcome: Outcome) -> Case:
    """Two turns. The second shot is answered as if there were water, a longer ship or its end."""
    opening = _game([Cell(6, 6), Cell(6, 5)], [Cell(3, 7), Cell(9, 4)])
    first, reply, second, last = opening.shots
    return opening._replace(shots=(first, reply, second._replace(outcome=outcome), last))


# Three runs that differ in nothing but one answer.
ANSWERED = {outcome: _second_shot(outcome) for outcome in Outcome}

_ONE_TURN = _game([Cell(3, 2)], [Cell(3, 7)])


def after_one_turn(typed: str) -> Case:
    """The player fires at 3;2, the opponent replies, and then this is typed."""
    return _ONE_TURN._replace(typed=lines(f"3;2 {typed}"))


def _sinking_again() -> Case:
    """The ship of two is sunk, and fired at four more times. The text's TDA says H each time."""
    first, reply, sinking, last = ANSWERED[Outcome.SUNK].shots
    misses = [Shot(Cell(1, column), Outcome.MISS) for column in (2, 3, 4)]
    shots = (first, reply, sinking, last, *interleave_longest([sinking] * 4, misses))
    return Case(PLAIN.ships, lines(f"{first.cell} {f'{sinking.cell} ' * 5} {SPARE}"), shots)


SINKING_AGAIN = _sinking_again()
OLD_LINE = "Texto de un reporte anterior\n"
# It is longer than a report, so that writing over it is not enough.
OVER_A_REPORT = WIN._replace(old_report=OLD_LINE * 10)
OFF_BOARD = [after_one_turn(f"{shot} {SPARE}") for shot in ("0;5", "11;5", "5;0", "5;11")]
AT_A_TERMINAL = WIN._replace(typed=WIN.typed.removesuffix(f"{SPARE}\n"), input_ends=False)
