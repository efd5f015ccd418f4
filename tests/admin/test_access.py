import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from contests.admin import site
from contests.models import Character, Contest, Round
from tests.actions.campaign import play_campaign

from .conftest import logged_in
from .pages import act, add, edit, everything, sheet, text, upload, url


@pytest.fixture
def chase(table, fix_dice):
    return play_campaign(table, fix_dice)


def contest_url(page, *args):
    return reverse(f"admin:contests_contest_{page}", args=args)


def pages_about(chase):
    table = chase.table
    mordred = table.characters.get(name="Mordred").pk
    return [
        reverse("admin:index"),
        url("changelist"),
        f"{url('changelist')}?table__id__exact={table.pk}",
        f"{url('changelist')}?q=mord",
        *(f"{url(page)}?table={table.pk}" for page in ("add", "import", "export")),
        *(url(page, mordred) for page in ("change", "history", "delete")),
        contest_url("changelist"),
        *(contest_url(page, chase.pk) for page in ("change", "history")),
    ]


def shows_the_table(response):
    return any(word in text(response) for word in ("Demo table", "Mordred", "mountain path"))


def test_a_tables_gms_see_every_page_with_no_permission_rows(any_gm, chase):
    for address in pages_about(chase):
        response = any_gm.get(address)
        assert response.status_code == 200, address
        assert shows_the_table(response), address


def test_another_gm_sees_nothing_of_it(outsider, chase):
    for address in pages_about(chase):
        assert not shows_the_table(outsider.get(address, follow=True)), address


def test_a_former_co_gm_sees_nothing_of_what_they_edited(outsider, other_table, chase):
    chase.table.gms.add(other_table.owner)
    edit(outsider, chase.table.characters.get(name="Mordred"), {"notes": "Mine"})
    assert shows_the_table(outsider.get(reverse("admin:index")))
    chase.table.gms.remove(other_table.owner)
    for address in pages_about(chase):
        assert not shows_the_table(outsider.get(address, follow=True)), address


def test_a_stranger_is_sent_to_the_products_log_in(client, chase):
    for address in pages_about(chase):
        onward = client.get(client.get(address).url)
        assert onward.url.startswith(f"{reverse('login')}?next=/admin/"), address


def test_the_admin_takes_no_password(client, gm):
    client.post(reverse("admin:login"), {"username": "morgan", "password": "a long password"})
    assert "_auth_user_id" not in client.session


def test_an_account_that_is_no_gms_is_refused(db):
    client = logged_in(User.objects.create_user("dagonet"))
    assert client.get(reverse("admin:index"), follow=True).status_code == 403


def test_there_is_no_page_for_accounts_tables_or_other_ids(outsider, table):
    assert set(site._registry) == {Character, Contest}
    for path in ("auth/user/", "contests/table/", f"r/1/{table.pk}/", "autocomplete/"):
        assert outsider.get(f"/admin/{path}").status_code == 404


def test_another_gm_cannot_write(outsider, table):
    before, joe = everything(table), table.characters.get(name="Joe el Oscuro")
    assert "Select a valid choice" in text(add(outsider, table, {"name": "Bors"}))
    assert "Select a valid choice" in text(upload(outsider, table, "Name\nBors"))
    outsider.post(url("change", joe.pk), {"name": "Bors"})
    outsider.post(url("delete", joe.pk), {"post": "yes"})
    for action in ("delete_selected", "duplicate", "make_npcs", "export_csv"):
        assert "Joe" not in text(act(outsider, action, [joe], post="yes"))
    assert "Joe" not in text(act(outsider, "delete_selected", [joe]))
    assert everything(table) == before


def test_ids_swapped_inside_a_form_reach_no_other_table(outsider, other_table, table):
    before, joe = everything(table), table.characters.get(name="Joe el Oscuro")
    own, theirs = other_table.characters.get(), joe.traits.first().pk
    seat = table.seats.create(name="Ana")
    for swapped in (
        {"table": table.pk, "seat": seat.pk, "playable": "on"},
        {"traits-0-character": joe.pk},
        {"traits-0-id": theirs, "traits-0-value": 1},
        {"traits-0-id": "9" * 30},
        {"traits-1-id": theirs, "traits-1-name": "Luck", "traits-1-value": 1},
        {"traits-1-id": theirs, "traits-1-DELETE": "on"},
        {"_saveasnew": "", "table": table.pk},
    ):
        assert "Joe" not in text(edit(outsider, own, swapped))
        assert everything(table) == before
    assert sheet(other_table, "Agravaine") == ["Spite 1"]
    assert not seat.characters.exists()


def test_contests_and_rounds_are_read_only(any_gm, chase):
    page = text(any_gm.get(contest_url("change", chase.pk)))
    assert "Round 1 (Scree)" in page
    assert "<input" not in page.partition("<main")[2]
    rounds = Round.objects.count()
    for address in (contest_url("add"), *(contest_url(p, chase.pk) for p in ("change", "delete"))):
        assert any_gm.post(address, {"title": "New", "post": "yes"}).status_code == 403
    delete = {"action": "delete_selected", "_selected_action": chase.pk, "post": "yes"}
    any_gm.post(contest_url("changelist"), delete)
    assert Round.objects.count() == rounds


def test_an_open_rounds_stance_stays_secret(owner, chase):
    assert chase.open_round.commits[0].stance == "offensive"
    for address in pages_about(chase):
        assert "offensive" not in text(owner.get(address)).lower(), address
    guess = {"open_round__icontains": "offensive"}
    assert owner.get(contest_url("changelist"), guess).status_code == 400


def test_markup_stays_text(owner, table):
    joe = table.characters.get(name="Joe el Oscuro")
    edit(owner, joe, {"name": "<i>Joe", "traits-0-name": "<i>Wit", "notes": "</textarea><i>"})
    pages = [url("changelist"), *(url(page, joe.pk) for page in ("change", "history", "delete"))]
    responses = [*map(owner.get, pages), upload(owner, table, "Name,<i>Luck\n<i>Al,1")]
    for response in responses:
        assert "&lt;i&gt;" in response.text
        assert "<i>" not in response.text


@pytest.mark.parametrize("junk", ["abc", "9" * 30, "-1", "\0", "²", "1.5"])
def test_junk_in_place_of_an_id_breaks_nothing(owner, table, junk):
    before, joe = everything(table), table.characters.get(name="Joe el Oscuro")
    responses = [owner.get(url(page, junk)) for page in ("change", "history", "delete")]
    responses += [owner.get(url(page), {"table": junk}) for page in ("add", "import", "export")]
    responses += [owner.get(url("changelist"), {k: junk}) for k in ("table__id__exact", *"qop")]
    responses += [
        owner.post(url("changelist"), {"action": "duplicate", "_selected_action": junk}),
        owner.post(url("add"), {"table": junk, "name": "Bors"}),
        owner.post(url("import"), {"table": junk, "ticket": junk}),
        edit(owner, joe, {"traits-INITIAL_FORMS": junk, "name": ""}),
    ]
    assert max(response.status_code for response in responses) < 500
    assert everything(table) == before
