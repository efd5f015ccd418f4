"""Becoming a GM, or a table's co-GM."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from contests.actions import accounts
from contests.models import Invitation
from tests.sitting import Gm, text_of

KAY = {"username": "kay", "password1": "round table 12", "password2": "round table 12"}


def link_in(response):
    return re.search(r'value="http://testserver(/invite/[^"]+)"', response.text)[1]


@pytest.fixture
def co_gm(table):
    link = link_in(Gm(table).post("invite_co_gm"))
    Client().post(link, KAY)
    return Gm(table, User.objects.get(username="kay"))


def test_the_first_gms_link_works_once(client, db):
    link = accounts.first_gm_path()
    assert client.post("/welcome/guess/", KAY).status_code == 404
    assert "Your tables" in text_of(client.post(link, KAY, follow=True))
    assert client.get(reverse("admin:index")).status_code == 200
    assert "is spent" in text_of(Client().post(link, KAY | {"username": "lot"}))
    assert not User.objects.get().is_superuser
    assert accounts.first_gm_path() is None


def test_sign_up_is_closed_until_the_host_opens_it(client, gm, settings):
    assert client.post(reverse("sign_up"), KAY).status_code == 404
    settings.OPEN_SIGNUP = True
    assert "Make an account" in text_of(client.get("/"))
    assert "Logged in as kay" in text_of(client.post(reverse("sign_up"), KAY, follow=True))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"username": "MORGAN"}, "already exists"),
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"password2": "another"}, "didn’t match"),
    ],
)
def test_a_refused_sign_up_does_not_spend_the_invitation(client, gm, typed, message):
    link = accounts.invite(gm)
    assert message in text_of(client.post(link, KAY | typed))
    assert client.post(link, KAY).url == "/"


def test_an_invitation_makes_one_gm_with_none_of_the_senders_tables(client, table):
    link = link_in(Gm(table).client.post(reverse("invite")))
    assert "morgan invites you to be a GM here" in text_of(client.get(link))
    client.post(link, KAY)
    assert client.get(table.get_absolute_url()).status_code == 403
    assert Client().post(link, KAY | {"username": "lot"}).status_code == 404


def test_an_invitation_expires(client, gm):
    link = accounts.invite(gm)
    Invitation.objects.update(expires=timezone.now())
    assert "has expired" in text_of(client.post(link, KAY))


def test_a_gm_becomes_a_co_gm_by_a_tap_and_the_sender_cannot_spend_the_link(table):
    owner, lot = Gm(table), Gm(table, User.objects.create_user("lot", is_staff=True))
    link = link_in(owner.post("invite_co_gm"))
    owner.client.post(link)
    lot.client.get(link)
    assert lot.get("table").status_code == 403
    assert lot.client.post(link).url == table.get_absolute_url()
    assert "lot is now a GM of this table." in lot.sees()


def test_a_co_gm_runs_the_table_but_cannot_take_it(table, gm, co_gm):
    assert co_gm.start("duel", "Berthomeu", "Felicia")
    lot = table.gms.create(username="lot")
    for form, message in [
        ({"do": "delete", "name": table.name}, "Only the table’s owner can delete it."),
        ({"do": "remove-gm", "id": gm.pk}, "owner stays its GM"),
        ({"do": "remove-gm", "id": lot.pk}, "Only the table’s owner can remove another GM."),
    ]:
        co_gm.post("manage_table", **form)
        assert message in text_of(co_gm.get("table_settings"))
    assert table.gms.count() == 3


@pytest.mark.parametrize("by_themselves", [False, True])
def test_a_co_gm_who_has_gone_cannot_come_back_by_their_own_link(table, co_gm, by_themselves):
    link, kay = link_in(co_gm.post("invite_co_gm")), User.objects.get(username="kay")
    (co_gm if by_themselves else Gm(table)).post("manage_table", do="remove-gm", id=kay.pk)
    assert co_gm.client.post(link).status_code == 404
    assert co_gm.get("table").status_code == 403


def test_logging_in_leads_on_only_within_the_site(gm):
    right = {"username": "morgan", "password": "a long password"}
    assert Client().post("/login/?next=/rules/", right).url == "/rules/"
    assert Client().post("/login/?next=//example.org/", right).url == "/"
    wrong = Client().post("/login/", right | {"password": "guess"})
    assert "correct username and password" in text_of(wrong)
    assert "tabletop changepassword" in text_of(wrong)


def test_a_lapsed_log_in_does_not_lead_back_to_a_button(client, db):
    assert client.post(reverse("new_table"), {"name": "Camelot"}).url == reverse("login")


def test_a_new_password_logs_other_devices_out(table):
    here, there = Gm(table), Gm(table)
    form = {"old_password": "a long password"}
    form |= dict.fromkeys(("new_password1", "new_password2"), "round table 12")
    assert "has been changed" in text_of(here.client.post(reverse("password"), form, follow=True))
    assert (here.get("table").status_code, there.get("table").status_code) == (200, 403)
