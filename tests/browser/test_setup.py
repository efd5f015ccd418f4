from playwright.sync_api import expect


def test_ratings_and_odds_follow_the_typing_and_bad_numbers_stay_to_be_mended(group):
    gm = group.gm
    gm.set_up("Duel or debate")
    first, second = gm.side("Side 1"), gm.side("Side 2")
    gm.fill("Rating", "14", first)
    gm.fill("Rating", "abc", second)
    expect(second).to_contain_text("“abc” is not a whole number")
    expect(second.get_by_label("Rating")).to_have_value("abc")
    expect(second.get_by_label("Rating")).to_be_focused()

    gm.fill("Rating", " +15 ", second)
    gm.sees("Side 2 97%", "foregone conclusion", within="dialog")
    gm.tap("Even it up")
    gm.sees("Side 1 50%", "will drag", within="dialog")
    gm.start()
    gm.sees("Side 1 50%", within="#stage")


def test_a_custom_contest_shows_only_what_applies_and_is_kept_as_a_preset(group):
    gm = group.gm
    gm.set_up("Custom…", "Joe el Oscuro", "Felicia")
    gm.page.locator("#start").click()
    gm.sees("Pick the trait that decides this contest.", within="dialog")
    gm.choose("Trait", "Cleverness")
    expect(gm.page.get_by_label("There is a hazard")).to_be_visible()
    gm.choose("Dice", "Roll-under (d20)")
    expect(gm.page.get_by_label("There is a hazard")).to_have_count(0)
    gm.fill("Critical Success up to", "3")
    gm.choose("How it is won", "A set number of rounds")
    gm.page.get_by_label("Play on after a tie").check()
    gm.unfold("Title, stakes, secrecy")
    gm.fill("Title", "Riddles")
    gm.tap("Save as this table’s preset")
    gm.sees("Saved.", within="dialog")
    gm.tap("Close")

    gm.start("Riddles", "Berthomeu", "Felicia")
    group.server.fix_dice(3, 4)
    gm.roll()
    gm.sees("5 rounds with tiebreak", "Critical Success beats Success: Berthomeu +1")


def test_the_calculator_keeps_its_set_up_in_its_address(visitors, server):
    stranger = visitors.open()
    stranger.page.goto(f"{server.url}/odds/")
    stranger.fill("Rating", "14", stranger.page.get_by_role("group", name="Side 1"))
    stranger.sees("Side 1 97%")
    stranger.tap("Even it up")
    stranger.sees("Side 1 50%")
    stranger.fill("Lead to win", "3")
    stranger.sees("a lead of 3 ends it")
    assert (
        stranger.page.get_by_label("Link to this set-up").first.input_value() == stranger.page.url
    )

    friend = visitors.open()
    friend.page.goto(stranger.page.url)
    friend.sees("Side 1 50%", "a lead of 3 ends it")
