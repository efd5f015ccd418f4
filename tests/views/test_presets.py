import pytest

from contests.rules.presets import PRESETS
from tests.sitting import Gm, Player

SIDES = {
    "chase": ("Gawain", "Mordred"),
    "election": ("The incumbent", "The challenger"),
    "obstacle": ("Berthomeu",),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_played_to_its_end_and_both_screens_say_how(table, preset):
    gm, player = Gm(table), Player(table, "Ana", "Berthomeu")
    table.characters.get(name="Felicia").traits.create(name="Perception", value=5)
    contest = gm.start(preset, *SIDES.get(preset, ("Berthomeu", "Felicia")))

    while contest.state.is_open:
        assert gm.tap("fast_forward", contest, rounds=10).status_code == 200

    winner = contest.state.winner
    result = "A draw." if winner is None else f"{contest.lineup[winner].name} won."
    assert result in gm.sees()
    assert result in player.sees()
