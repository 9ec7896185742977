import pickle
import subprocess
import sys

import pytest

from fleet import (
    VADER,
    X_WING,
    Fleet,
    attack,
    best_strategy,
    compare,
    mission,
    total_durability,
    weak,
)
from tests.fleet.support import FOUR
from tests.support import posix_only

# Each read meets the handler of Ctrl-C after a twentieth of a second of processor time.
ENDLESS_READS = """
import signal
from operator import attrgetter
from fleet import *

signal.signal(signal.SIGVTALRM, signal.default_int_handler)
cyclic = Fleet.cycle(SHIPS)
never = Fleet.iterate(turbo, VADER).drop_while(bool)
for read in [
    "max(cyclic)",
    "x, *xs = cyclic",
    "sum(map(attrgetter('durability'), cyclic))",
    "max(Fleet.repeat(VADER).take(10**18))",
    "sum(cyclic.zip_with(lambda ship, n: 0, cyclic))",
    "cyclic.scan(max, VADER)[10**30]",
    "Fleet.generate(lambda: cyclic)[10**30]",
    "never[0]",
]:
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        exec(compile(read, "typed", "exec"))
    except KeyboardInterrupt:
        print("stopped")
"""


@posix_only
def test_ctrl_c_stops_every_endless_read():
    printed = subprocess.check_output([sys.executable, "-c", ENDLESS_READS], text=True, timeout=60)
    assert printed.split() == ["stopped"] * 8


def stops(*ships):
    return next(iter(()))


@pytest.mark.parametrize("source", [Fleet, iter, lambda ships: Fleet.cycle(ships).take(99)])
@pytest.mark.parametrize(
    "ask",
    [
        lambda ships: mission(VADER, stops, ships),
        lambda ships: mission(VADER, weak, ships + [X_WING._replace(power=stops)]),  # noqa: RUF005
        lambda ships: map(attack(VADER), [X_WING._replace(power=stops)]),
        lambda ships: best_strategy(VADER, [stops], ships),
        lambda ships: compare(VADER, [stops], ships),
        lambda ships: Fleet.iterate(stops, VADER).take(2),
        lambda ships: ships.map(stops),
        lambda ships: ships.filter(stops),
        lambda ships: ships.take_while(stops),
        lambda ships: ships.drop_while(stops),
        lambda ships: ships.zip_with(stops, ships),
        lambda ships: ships.scan(stops, VADER),
    ],
)
def test_a_stop_iteration_from_a_users_function_is_not_the_end_of_the_fleet(source, ask):
    with pytest.raises(RuntimeError, match="strategy or test raised StopIteration"):
        total_durability(ask(Fleet(source(FOUR))))


def second(one, other):
    return other


@pytest.mark.parametrize(
    ("rounds", "one_round"),
    [
        (40_000, lambda ships: ships.filter(bool).take(4)),
        (2_000, lambda ships: ships.take_while(bool).drop_while(callable)),
        (2_000, lambda ships: (ships.filter(bool) + FOUR).take(4)),
        (2_000, lambda ships: ships.scan(second, VADER).filter(bool).drop(1)),
        (2_000, lambda ships: ships.zip_with(second, FOUR)),
    ],
)
def test_a_long_chain_needs_no_deep_stack_to_read_or_to_pickle(rounds, one_round):
    ships = Fleet(FOUR)
    for _ in range(rounds):
        ships = one_round(ships)
    assert pickle.loads(pickle.dumps(ships)) == FOUR
