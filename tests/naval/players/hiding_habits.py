"""Ways in which a person might hide a fleet, beyond HIDERS. Written apart from admiral's styles."""

from functools import cache
from itertools import combinations

from naval import Cell, Layout
from naval.board import LENGTHS
from naval.players.hiders import apart, edges, uniform
from naval.solver.priors import placements, ring

CORNERS = {(1, 1), (1, 10), (10, 1), (10, 10)}


def hider(ship_rule=lambda ship: True, fleet_rule=lambda ships: True):
    """Every layout that keeps both rules is equally likely."""

    @cache
    def options(length):
        return list(filter(ship_rule, placements(length)))

    def hide(rng):
        while True:
            ships = tuple(rng.choice(options(length)) for length in LENGTHS)
            if legal(ships) and fleet_rule(ships):
                return Layout(ships)

    return hide


def legal(ships):
    return len(set().union(*ships)) == sum(LENGTHS)


def touch(one, other):
    return any(abs(a - c) + abs(b - d) == 1 for a, b in one for c, d in other)


def in_a_corner(ship):
    return not CORNERS.isdisjoint(ship)


def within(rows=range(1, 11), columns=range(1, 11)):
    return hider(lambda ship: all(row in rows and column in columns for row, column in ship))


def in_a_box(rng):
    """In a square of five by five, anywhere on the board."""
    top, left = rng.randint(1, 6), rng.randint(1, 6)
    return within(range(top, top + 5), range(left, left + 5))(rng)


def in_one_lump(rng):
    """Each ship touches one that was placed before it."""
    ships = [rng.choice(placements(LENGTHS[0]))]
    while len(ships) < len(LENGTHS):
        ship = rng.choice(placements(LENGTHS[len(ships)]))
        if set().union(*ships).isdisjoint(ship) and any(touch(ship, other) for other in ships):
            ships.append(ship)
    return Layout(tuple(ships))


def smallest_inland(rng):
    """Four ships along the border, to lead the search away from the fifth."""
    while True:
        ships = (*edges(rng).ships[:-1], uniform(rng).ships[-1])
        if legal(ships) and min(map(ring, ships[-1])) > 0:
            return Layout(ships)


def mirrored(layout, rng):
    """From left to right, from top to bottom, or both."""
    rows, columns = rng.choice([(True, False), (False, True), (True, True)])

    def image(cell):
        return Cell(
            11 - cell.row if rows else cell.row, 11 - cell.column if columns else cell.column
        )

    return Layout(tuple(tuple(map(image, ship)) for ship in layout.ships))


def one_ship_moved(layout, rng):
    while True:
        ships = list(layout.ships)
        k = rng.randrange(len(ships))
        ships[k] = rng.choice(placements(len(ships[k])))
        if legal(ships):
            return Layout(tuple(ships))


HABITS = {
    "never touching": apart,
    "left half": within(columns=range(1, 6)),
    "2-ship in a corner": hider(lambda ship: len(ship) > 2 or in_a_corner(ship)),
    "5-ship in a corner": hider(lambda ship: len(ship) < 5 or in_a_corner(ship)),
    "some ship in a corner": hider(fleet_rule=lambda ships: any(map(in_a_corner, ships))),
    "no sides touching": hider(
        fleet_rule=lambda ships: not any(touch(*pair) for pair in combinations(ships, 2))
    ),
    "all across": hider(lambda ship: ship[0].row == ship[-1].row),
    "in the centre": within(range(3, 9), range(3, 9)),
    "one step in": hider(lambda ship: set(map(ring, ship)) == {1}),
    "in a 5 by 5 box": in_a_box,
    "in one lump": in_one_lump,
    "2-ship beside the 5": hider(fleet_rule=lambda ships: touch(ships[0], ships[-1])),
    "all touch the border": hider(lambda ship: min(map(ring, ship)) == 0),
    "border, 2-ship inland": smallest_inland,
}
