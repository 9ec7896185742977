import pytest

from tests.naval.web.browser import Person, chromium
from tests.naval.web.support import Served, Visitor


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """One server for the tests that neither stop it nor give it flags."""
    with Served(tmp_path_factory.mktemp("games")) as server:
        yield server


@pytest.fixture
def fresh(tmp_path):
    """A server that has yet to compile the solver."""
    with Served(tmp_path / "games", env={"NUMBA_CACHE_DIR": str(tmp_path / "compiled")}) as server:
        yield server


@pytest.fixture
def friends(served):
    """Ana and Luis, each with a seat in a new game."""
    with Visitor(served.address) as ana, Visitor(served.address) as luis:
        luis.join(ana.create("named", name="Ana"), "Luis")
        yield ana, luis


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def person(browser):
    """`person(PHONE)` is someone new. An error in any of their scripts fails the test."""
    people = []

    def arrive(device, **options):
        people.append(Person(browser, device, reduced_motion="reduce", **options))
        return people[-1]

    yield arrive
    for each in people:
        each.context.close()
        assert each.errors == []
