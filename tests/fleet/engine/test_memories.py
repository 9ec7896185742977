import pickle
import time
from concurrent.futures import ThreadPoolExecutor

from fleet import VADER, Fleet, attack
from tests.fleet.support import FOUR, NUMBERED


def test_threads_reading_one_generator_each_get_every_ship():
    def slowly():
        for ship in NUMBERED:
            time.sleep(0.002)  # the other threads get their turn inside the generator
            yield ship

    fleet = Fleet(slowly())
    with ThreadPoolExecutor(4) as pool:
        reads = list(pool.map(lambda _: [*iter(fleet)], range(4)))
    assert reads == [NUMBERED] * 4


def test_a_fleet_pickles_when_its_iterator_does_or_has_ended():
    half_read = Fleet(map(attack(VADER), FOUR))
    assert half_read[1] == attack(VADER, FOUR[1])
    assert pickle.loads(pickle.dumps(half_read)) == [attack(VADER, ship) for ship in FOUR]
    ended = Fleet(ship for ship in FOUR)
    assert len(ended) == 4
    assert pickle.loads(pickle.dumps(ended)) == FOUR
