import pytest

from tests.naval.web.support import Served, Visitor


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """One server for the tests that neither stop it nor give it flags."""
    with Served(tmp_path_factory.mktemp("games")) as server:
        yield server


@pytest.fixture
def friends(served):
    """Ana and Luis, each with a seat in a new game."""
    with Visitor(served.address) as ana, Visitor(served.address) as luis:
        luis.join(ana.create("named", name="Ana"), "Luis")
        yield ana, luis
