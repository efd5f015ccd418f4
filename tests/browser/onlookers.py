"""Browsers for the people of tests/remote.py."""

import re

from playwright.sync_api import expect

from tests.browser.group import PHONE, Person


def open_table(group, person, before=lambda page: None):
    """`before` gets the page while it is still blank."""
    opened = group.open(**PHONE)
    cookies = person.client.cookies.items()
    opened.page.context.add_cookies(
        [{"name": name, "value": value, "url": person.origin} for name, value in cookies]
    )
    before(opened.page)
    opened.page.goto(person.url(""))
    opened.page.evaluate("window.neverReloaded = true")
    return opened


def catches_up(viewer: Person, game):
    """Wait until the page shows the table as it stands, with no reload."""
    state = game.gm.state()
    version, heading = state.split(maxsplit=2)[1], re.search(r"· round \d+", state)[0]
    expect(viewer.page.locator("body")).to_have_attribute("data-version", version, timeout=45_000)
    expect(viewer.page.locator(".board header")).to_contain_text(heading)
    assert viewer.page.evaluate("window.neverReloaded")
