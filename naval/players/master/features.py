"""The names of the numbers that `master` reads. Their order is the one its weights were learnt in.

They are plain constants, which numba folds into the compiled code.
"""

from naval.solver.kernel.numbering import LONGEST, SHORTEST

# A map has a number for each cell not yet fired at.
CHANCE = 0  # of any ship
WOUNDED = 1  # the chance of a ship that was already hit
UNHIT_2 = 2  # the chance of an unhit ship of length 2; such a map's number is its length
UNHIT_3 = 3
UNHIT_4 = 4
UNHIT_5 = 5
OPEN = 6  # 1 where an unhit ship may be
PLANNED = 7  # 1 where the best plan fires
SINKS = 8  # the chance that a shot here sinks a ship
REST = 9  # as WOUNDED, with each ship weighed by its cells left
IN_COVER = 10  # on the cells of some minimum cover, the chance that the smallest ship is unhit
IN_EVERY_COVER = 11  # the same, on the cells of all of them
SOON = 12  # 1 over the turn at which the best plan fires here
PAIRS = 13  # the open neighbours of an open cell
RARE = 14  # UNHIT_2 over the square of PAIRS
MAPS = 15

# The board's features begin with these four for each map, map after map.
TOTAL = 0
NORM = 1  # the root of the sum of squares
TOP = 2
ON_WOUNDED = 3  # the sum, with each cell weighed by WOUNDED
SUMMARIES = 4
CELLS_AFLOAT = CHANCE * SUMMARIES + TOTAL  # the ship cells not yet hit

PLAN_COST = MAPS * SUMMARIES  # the shots that the best plan expects to take
PLAN_LEAD = PLAN_COST + 1  # how many more the second best does
COVER_COST = PLAN_LEAD + 1  # a minimum cover's size, by the chance that it is needed
LOG_LAYOUTS = COVER_COST + 1

# Each of these four is the first of a run, with a number for each length from the shortest.
_LENGTHS = LONGEST - SHORTEST + 1
UNHIT_SHIPS = LOG_LAYOUTS + 1
WOUNDED_SHIPS = UNHIT_SHIPS + _LENGTHS
UNHIT_BY_ROOM = WOUNDED_SHIPS + _LENGTHS
UNHIT_BY_ROOT_OF_ROOM = UNHIT_BY_ROOM + _LENGTHS

NEXT_CHANCES = UNHIT_BY_ROOT_OF_ROOM + _LENGTHS  # of the cells that follow the likeliest
RUNNERS_UP = 4
BOARD_FEATURES = NEXT_CHANCES + RUNNERS_UP

# A shot's features begin with each map's number at its cell.
DETOUR = MAPS  # the shots that the best plan loses by firing here first
LEAST_DETOUR = DETOUR + 1  # the same, going on with whichever of the best two plans loses fewer
SHARE_OF_TOP = LEAST_DETOUR + 1  # the cell's chance over the likeliest cell's
ON_LATTICE = SHARE_OF_TOP + 1  # 1 on the best plan's lattice

# Then, ring after ring, these maps summed on a ring of cells round the shot. A ring is the cells
# that lie so far along one axis and so far along the other.
AROUND = ON_LATTICE + 1
RING_MAPS = (WOUNDED, UNHIT_2, UNHIT_3, OPEN, PLANNED, RARE)
RINGS = ((1, 0), (1, 1), (2, 0), (2, 1), (3, 0))
SHOT_FEATURES = AROUND + len(RINGS) * len(RING_MAPS)
