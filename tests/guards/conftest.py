import time

import pytest
from django.db import transaction

from .world import World


@pytest.fixture(autouse=True)
def _keep_no_contexts(monkeypatch):
    """The test client would copy the context of every widget that a page draws."""
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *args, **sent: None)


@pytest.fixture(scope="module")
def module_db(django_db_setup, django_db_blocker):
    """Rows that last for a module's tests, because a world takes a second to build."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def world(module_db):
    return World("arthur", "of Camelot")


@pytest.fixture(scope="module")
def elsewhere(module_db):
    """Its owner is a superuser, which must count for nothing."""
    return World("lot", "of Orkney", is_superuser=True)


@pytest.fixture
def clock(monkeypatch):
    """Stops the time, so that no test straddles two windows. `clock(5)` moves it on 5 s."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda seconds: now.insert(0, now[0] + seconds)
