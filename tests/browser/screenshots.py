"""Makes the pictures in docs/screenshots/ again: python -m tests.browser.screenshots"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.group import PHONE, Group
from tests.processes import ROOT
from tests.servers import Server

FOLDER = ROOT / "docs" / "screenshots"
LAPTOP = {"viewport": {"width": 1280, "height": 700}}


def picture(person):
    person.page.wait_for_function("() => !document.querySelector('[aria-disabled], [data-fetch]')")
    person.page.mouse.move(0, 0)
    return person.page.screenshot()


def play(group):
    gm = group.gm
    gawain, joe, challenger = (
        group.join(name, name, **PHONE) for name in ("Gawain", "Joe el Oscuro", "The challenger")
    )
    gm.start("Arm wrestling", "Joe el Oscuro", "Phil el Rosso")
    group.server.fix_dice(1, 9)
    joe.roll()
    gm.roll()
    joe.sees("round 2")
    wrestling = picture(joe)
    gm.more("Winner: Joe el Oscuro")

    gm.start("Election", "The incumbent", "The challenger")
    group.server.fix_dice(4, 8, 9, 2, 3, 6, 2, 5, 7, 3, 5, 8)
    for number in (2, 3):
        challenger.roll("Offensive")
        gm.roll()
        challenger.sees(f"round {number}")
    election = picture(challenger)
    gm.more("No winner")

    gm.set_up("Chase", "Gawain", "Mordred")
    gm.unfold("Title, stakes")
    gm.fill("Title", "The mountain path")
    gm.start()
    group.server.fix_dice(1, 5, 9, 5, 5, 7, 4, 6, 10, 3, 7, 9, 1, 2, 9, 4, 5, 10)
    gawain.roll()
    gm.roll()
    for button in ("Raise the difficulty", "Raise the difficulty", "Defensive"):
        gm.tap(button)
    gawain.roll()
    gm.roll()
    group.all_see("round 3")
    return picture(gm), picture(gawain), wrestling, election


def side_by_side(browser, name, pictures, height):
    style = f"height: {height}px; border: 1px solid #39473f; border-radius: 14px"
    images = "".join(
        f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(each).decode()}">'
        for each in pictures
    )
    page = browser.new_page()
    page.set_content(f'<div style="display: flex; gap: 16px; width: max-content">{images}</div>')
    page.locator("div").screenshot(path=FOLDER / name, omit_background=True)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        group = Group(browser, server, color_scheme="dark", reduced_motion="reduce")
        laptop, *phones = play(group.open_demo_table(server.first_gm_url, device=LAPTOP))
        side_by_side(browser, "table.png", [laptop, phones[0]], 700)
        side_by_side(browser, "phones.png", phones, 640)
        group.close()


if __name__ == "__main__":
    main()
