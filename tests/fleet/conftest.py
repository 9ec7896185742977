import pytest

from tests.fleet.support import FORMS


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "fleet.csv"
    path.write_bytes(FORMS["header"])
    return path
