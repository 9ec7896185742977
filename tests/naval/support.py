from random import Random

from naval import Cell, Outcome, Shot, answer, parse_layout
from naval.board import CELLS, sinkings, unfired
from naval.players.hiders import uniform
from naval.players.salvos import next_shots
from naval.sitting.match import enemy_fires, fire
from naval.solver.deduction import around

SHIPS = "1;1;E;5\n2;1;E;4\n3;1;E;3\n4;1;E;3\n5;1;E;2\n"
LAYOUT = parse_layout(SHIPS).unwrap()
SHIP_CELLS = [cell for ship in LAYOUT.ships for cell in ship]
WATER = [cell for cell in CELLS if cell not in SHIP_CELLS]
EVERY_CELL = "".join(f"{cell}\n" for cell in CELLS)


def shots_of(text):
    triples = (word.split(";") for word in text.split())
    return tuple(Shot(Cell(int(row), int(column)), Outcome(said)) for row, column, said in triples)


def fired(layout, cells):
    shots = ()
    for cell in cells:
        shots += (answer(layout, shots, cell),)
    return shots


def game_of(shooter, layout, rng):
    shots = ()
    while sum(shot.outcome == Outcome.SUNK for shot in shots) < 5:
        shots += (answer(layout, shots, shooter(shots, rng)),)
    return shots


def game_under(shooter, layout, rng, size=1, lie_apart=False, named=False):
    shots = ()
    while sinkings(shots) < 5:
        left = set(unfired(shots))
        wrecks = [ship for ship in layout.ships if left.isdisjoint(ship)]
        cells = next_shots(shooter, shots, rng, size, lie_apart, wrecks if named else ())
        assert len(left.intersection(cells)) == len(cells) == min(size, len(left))
        if lie_apart:
            free = left.difference(*map(around, wrecks))
            assert len(free.intersection(cells)) == min(size, len(free))
        for cell in cells:
            shots += (answer(layout, shots, cell),)
    return shots


def late_position(seed):
    """Ships crowded into a corner, so that they touch, with most of the water already found."""
    rng = Random(seed)
    while True:
        layout = uniform(rng)
        taken = [cell for ship in layout.ships for cell in ship]
        if sum(cell.row <= 6 and cell.column <= 7 for cell in taken) >= 15:
            break
    water = [cell for cell in CELLS if cell not in taken]
    cells = rng.sample(water, len(water) - 5) + rng.sample(taken, rng.randint(4, 17))
    rng.shuffle(cells)
    return fired(layout, cells)


def report_of(*numbers):
    return (
        "Balas aliadas acertadas: {}\nBalas aliadas erradas: {}\n"
        "Balas enemigas acertadas: {}\nBalas enemigas erradas: {}\n"
        "Barcos enemigos hundidos: {}\nBarcos aliados sobrevivientes: {}\n"
    ).format(*numbers)


def turn(match, cell):
    """The player's shot and the reply, as a Result."""
    return fire(match, "player", [cell]).map(enemy_fires)
