"""A call of every public name, as a user would type it, and its result as plain data."""

from array import array
from collections.abc import Iterable, Mapping
from enum import Enum
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from returns.result import Failure, Success

INPUTS = Path(__file__).with_name("inputs")

POWERS = (
    "emergency_repair",
    "no_power",
    "reckless_turbo",
    "shielded_repair",
    "super_turbo",
    "turbo",
)
ADDERS = ("add_attack", "add_durability", "add_shield")
CHANGERS = ("change_attack", "change_durability", "change_shield")
STRATEGIES = ("knockout", "weak", "worthwhile")
# These may be applied in parts, so the calls that work are their contract, not a signature.
HELD_BY_CALLS = (*POWERS, *ADDERS, *CHANGERS, *STRATEGIES, "dangerous")

FLEET = (
    *(f"{power}(VADER)" for power in POWERS),
    *(f"{power}(ship=VADER)" for power in POWERS),
    *(f"{adder}(7)(VADER)" for adder in ADDERS),
    *(f"{adder}(amount=-999)(VADER)" for adder in ADDERS),
    *(f"{changer}(lambda stat: stat * 2)(VADER)" for changer in CHANGERS),
    *(f"{changer}(function=lambda stat: -stat)(VADER)" for changer in CHANGERS),
    *(f"[{strategy}(VADER, ship) for ship in SHIPS]" for strategy in STRATEGIES),
    *(f"{strategy}(attacker=VADER, target=X_WING)" for strategy in STRATEGIES),
    "[dangerous(100)(VADER, ship) for ship in SHIPS]",
    "dangerous(threshold=50)(VADER, X_WING)",
    "[(~weak | dangerous(100) & knockout)(VADER, ship) for ship in SHIPS]",
    "(turbo + emergency_repair)(VADER)",
    "SHIPS",
    "[MILLENNIUM_FALCON, TIE_FIGHTER, TIE_INTERCEPTOR, VADER, X_WING]",
    "Ship('Probe', 1, 2, 3, turbo)",
    "Fleet(SHIPS)",
    "Fleet.cycle(SHIPS).drop(4).take(3)",
    "Fleet.repeat(X_WING).map(turbo).take(2)",
    "Fleet.iterate(turbo, X_WING).take_while(lambda ship: ship.attack < 160)",
    "Fleet.generate(lambda: SHIPS).filter(lambda ship: ship.shield > 200)",
    "Fleet(SHIPS).drop_while(lambda ship: ship.shield < 200)",
    "Fleet(SHIPS).zip_with(damage, reversed(SHIPS))",
    "Fleet(SHIPS).scan(lambda total, ship: total + ship.attack, 0)",
    "'TIE Fighter' in repr(Fleet.cycle(SHIPS).show(6))",
    "raises(InfiniteFleetError, total_durability, Fleet.cycle(SHIPS))",
    "activate(VADER)",
    "attack(VADER, TIE_FIGHTER)",
    "attack(VADER)(TIE_FIGHTER)",
    "damage(VADER, TIE_FIGHTER)",
    "out_of_combat(VADER)",
    "total_durability(SHIPS)",
    "mission(VADER, weak, SHIPS)",
    "best_mission(VADER, [weak, knockout], SHIPS)",
    "best_strategy(VADER, [weak, knockout], SHIPS)",
    "campaign([VADER, X_WING], {'a': SHIPS, 'b': [TIE_FIGHTER]})",
    "compare(VADER, [weak, knockout], SHIPS)",
    "explain(VADER, TIE_FIGHTER)",
    "sweep(VADER, dangerous, SHIPS, [0, 100])",
    "sweep(VADER, [weak], SHIPS, [0, 400], stat='attack').curves",
    "named_power(lambda ship: ship, 'rest')",
    "named_strategy(lambda attacker, target: True, 'all')",
    "when(lambda ship: ship.attack > 60, 'armed')(VADER, X_WING)",
    "random_fleet(3, seed=1)",
    "to_records(SHIPS)",
    "from_records(to_records(SHIPS))",
    "fleets_from_records(to_records({'a': [VADER], 'b': [X_WING]}))",
    "read_fleet(inputs / 'flota.csv')",
    "read_fleet(scratch / 'absent.csv')",
    "read_fleets(inputs / 'flotas.csv')",
    "[write_fleet(SHIPS, scratch / 'f.csv'), (scratch / 'f.csv').read_text('utf-8')]",
    "plot_before_after(SHIPS, mission(VADER, weak, SHIPS))",
    "plot_campaign(campaign([VADER], {'a': SHIPS}))",
    "plot_comparison(compare(VADER, [weak], SHIPS))",
    "plot_heat_map([VADER], [weak], SHIPS)",
    "plot_sweep(sweep(VADER, dangerous, SHIPS, [0, 100]))",
)
MAGNET = (
    "polygon(ell)",
    "polygon([(0, 0), (1, 1)])",
    "isinstance(polygon(ell).unwrap(), Polygon)",
    "PolygonError('kind', 3)",
    "read_polygon(inputs / 'ele.csv')",
    "[contains(ell, point) for point in [(1, 1), (2, 3), (3, 3)]]",
    "distance((0, 0), (3, 4))",
    "double_distance((1, 1), (0, 0))",
    "nearest_vertex(ell, (5, 1))",
    "play(ell, ('1.5', '0.25'))",
    "Play((1, 1), (0, 0), (2, 2), False)",
    "play_many(ell, [(x / 2, y / 2) for x in range(12) for y in range(4)]).tolist()",
    "win_probability(ell)",
    "winning_region(ell).area",
    "plot_play(ell, play(ell, (1, 1)))",
    "plot_regions(ell)",
)
NAVAL = (
    "[str(cell) for cell in CELLS]",
    "dict.fromkeys(SHOOTERS)",
    "dict(Outcome.__members__)",
    "Shot(Cell(1, 2), Outcome.HIT)",
    "Layout(layout.ships)",
    "Game(layout)",
    "[IllegalShot('kind', 3), LayoutError('kind', 3)]",
    "[callable(Opponent.receive_shot), callable(Opponent.make_shot), callable(Opponent.destroy)]",
    "read_layout(inputs / 'barcos.csv')",
    "parse_layout(str(layout))",
    "parse_layout('1;1;N;5')",
    "answer(layout, (), Cell(2, 2))",
    "unfired(shots)[:12]",
    "step(Game(layout), shots[0])",
    "play(Game(layout), shots)",
    "play(Game(layout), [shots[0]] * 3)",
    "[state.unwrap().turn for state in states(Game(layout), shots)]",
    "duel('hunt', 'parity', seed=2).winner",
    "posterior(shots)",
    "posterior(shots).unwrap().chance(Cell(5, 5))",
    "isinstance(posterior(shots).unwrap(), Posterior)",
    "admiral_after([layout])((), Random(1))",
    "replay('hunt', game=2, seed=3)",
    "replay('hunt').plot()",
    "tournament(['hunt', 'parity'], games=3, jobs=1)",
    "list(tournament(['hunt', 'parity'], games=3, jobs=1))",
    "tournament(['hunt'], games=3, jobs=1).worst_game('hunt')",
    "tournament(['hunt'], games=3, jobs=1).curve('hunt')",
    "tournament(['hunt'], games=3, jobs=1).plot()",
    "isinstance(tournament(['hunt'], games=2, jobs=1), Standings)",
    "plot_odds(shots)",
)
CALLS = [
    f"{package}: {call}"
    for package, calls in {"fleet": FLEET, "magnet": MAGNET, "naval": NAVAL}.items()
    for call in calls
]

# Timings, the workings of a polygon, and what may hold prose.
UNPINNED = {"seconds_per_move", "frame", "sites", "edges", "shape", "details"}
NOT_MEMBERS = {*dir(tuple), *dir(str), *dir(Exception)}


def result(labelled_call):
    package, call = labelled_call.split(": ", 1)
    module = import_module(package)
    scope = {name: getattr(module, name) for name in module.__all__}
    with TemporaryDirectory() as scratch:
        return plain(eval(call, scope | props() | {"scratch": Path(scratch)}))


def props():
    """What the calls use besides the public names."""
    from naval import Cell, Outcome, Shot, read_layout

    return {
        "inputs": INPUTS,
        "raises": raises,
        "Random": Random,
        "ell": [(0, 0), (6, 0), (6, 2), (2, 2), (2, 5), (0, 5)],
        "layout": read_layout(INPUTS / "barcos.csv").unwrap(),
        "shots": (Shot(Cell(1, 1), Outcome.MISS), Shot(Cell(2, 2), Outcome.HIT)),
    }


def raises(error, function, *arguments):
    try:
        function(*arguments)
    except error:
        return True
    return False


def plain(value):
    """A record becomes its public fields, so the name and home of its class are free to change."""
    from fleet import Fleet

    match value:
        case Enum():
            return value.value
        case None | bool() | int() | float() | str():
            return value
        case Success():
            return {"success": plain(value.unwrap())}
        case Failure():
            return {"failure": plain(value.failure())}
        case Mapping():
            return {str(key): plain(each) for key, each in value.items()}
        case Fleet() | array():
            return [plain(each) for each in value]
    if hasattr(value, "savefig"):
        return "a figure"
    if hasattr(value, "as_integer_ratio"):
        return str(value)
    if callable(value):
        return repr(value)
    found = fields(value)
    if not found and isinstance(value, Iterable):
        return [plain(each) for each in value]
    return {name: plain(each) for name, each in found.items()}


def fields(record):
    names = sorted({*dir(record)} - NOT_MEMBERS - UNPINNED)
    values = {name: getattr(record, name) for name in names if not name.startswith("_")}
    return {
        name: value
        for name, value in values.items()
        if name in ("power", "strategy") or not callable(value)
    }
