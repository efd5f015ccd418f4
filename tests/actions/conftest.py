import pytest

from tests.sitting import Gm, Player

from .scenes import JOE, PHIL, begin


@pytest.fixture
def morgan(table):
    return Gm(table)


@pytest.fixture
def ana(table):
    return Player(table, "Ana", JOE)


@pytest.fixture
def ben(table):
    return Player(table, "Ben", PHIL)


@pytest.fixture
def cleo(table):
    return Player(table, "Cleo", "Gawain")


@pytest.fixture
def wrestling(table, ana, ben):
    """Ana's Joe against Ben's Phil, both at 18."""
    return begin(table, "arm-wrestling", JOE, PHIL)


@pytest.fixture
def chase(table, cleo):
    """Cleo's Gawain (13) after the GM's Mordred (14), over terrain of 13."""
    return begin(table, "chase", "Gawain", "Mordred", hazard_name="Terrain")
