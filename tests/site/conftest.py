import pytest

from tests.remote import Game
from tests.servers import Server
from tests.services import Postgres
from tests.site.support import PROBE


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """One server for the tests that neither stop it nor change how it is set up."""
    with Server(tmp_path_factory.mktemp("site"), "--access-log", settings=PROBE) as server:
        yield server


@pytest.fixture
def game(server):
    return Game(server)


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres
