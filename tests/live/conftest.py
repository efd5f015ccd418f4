import pytest

from tests.remote import Game
from tests.servers import Server
from tests.site.support import PROBE


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Its heartbeat comes every second, and it waits a second for a client to read."""
    with Server(tmp_path_factory.mktemp("live"), settings=PROBE) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture
def game(server):
    return Game(server)
