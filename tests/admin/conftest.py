import pytest
from django.contrib.auth.models import User
from django.test import Client

from contests.actions import tables
from contests.live import pushing


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def owner(gm):
    return logged_in(gm)


@pytest.fixture(params=["owner", "co-GM"])
def any_gm(request, gm, table):
    if request.param == "owner":
        return logged_in(gm)
    helper = User.objects.create_user("kay", is_staff=True)
    table.gms.add(helper)
    return logged_in(helper)


@pytest.fixture
def other_table(db):
    """Its owner is a superuser, which must count for nothing."""
    table = tables.create(User.objects.create_superuser("lot"), "Orkney")
    table.characters.create(name="Agravaine").traits.create(name="Spite", value=12)
    return table


@pytest.fixture
def outsider(other_table):
    return logged_in(other_table.owner)


@pytest.fixture
def pushes(monkeypatch, django_capture_on_commit_callbacks):
    """`pushes(act)` gives the ids of the tables whose screens were told of it."""

    def during(act):
        told = []
        monkeypatch.setattr(pushing, "push", lambda table_id, update: told.append(table_id))
        with django_capture_on_commit_callbacks(execute=True):
            act()
        return told

    return during
