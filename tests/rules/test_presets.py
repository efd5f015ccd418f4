from dataclasses import replace

import pytest

from contests.rules import narration
from contests.rules.contest import Hazard, Side
from contests.rules.presets import PRESETS
from contests.rules.recipes import describe

# Each preset's terms, and the recipe of each side. With none, the GM picks a trait.
PUBLISHED = {
    "arm-wrestling": ("d20 direct, a lead of 2 ends it", "Strength × 2", "Strength × 2"),
    "tug-of-war": ("d20 direct, a lead of 2 ends it", "Strength × 2", "Strength × 2"),
    "race": ("d20 indirect, one round with tiebreak", "", ""),
    "sincere-seduction": (
        "d20 direct, a lead of 2 ends it",
        "Got a Nerve! + On the Pull!",
        "Look + Discretion",
    ),
    "manipulative-seduction": (
        "d20 direct, a lead of 2 ends it",
        "Cleverness + On the Pull!",
        "(Cleverness or Perception) + (Won't get Nabbed! or Discretion)",
    ),
    "quick-test": ("3d10 clash, one round", "", ""),
    "duel": ("3d10 clash, a lead of 10 ends it", "", ""),
    "chase": ("3d10 race, a lead of 5 ends it", "", ""),
    "obstacle": ("3d10 clash, first to 5", "", ""),
    "election": ("3d10 clash, 6 rounds", "", ""),
}


def having(feature):
    return {key: value for key, preset in PRESETS.items() if (value := feature(preset))}


@pytest.mark.parametrize("key", sorted({*PRESETS, *PUBLISHED}))
def test_a_preset_is_set_up_as_published(key):
    preset = PRESETS[key]
    setup = preset.setup(tuple(Side(role.title, 10, role.start) for role in preset.roles))
    recipes = [describe(role.recipe or preset.recipe) for role in preset.roles]
    assert (narration.terms(setup), *recipes) == PUBLISHED[key]
    assert preset.names_its_traits == any(recipes)
    assert setup.hazard == (Hazard(13, fall_ends=False) if key == "chase" else None)


def test_each_special_feature_belongs_to_its_own_presets():
    assert [*having(lambda preset: preset.teams)] == ["tug-of-war"]
    assert [*having(lambda preset: preset.crowd)] == ["race"]
    assert [*having(lambda preset: preset.track == "electorate")] == ["election"]
    assert {*having(lambda preset: preset.seduction)} == {
        "sincere-seduction",
        "manipulative-seduction",
    }
    assert having(lambda preset: [role.start for role in preset.roles if role.start]) == {
        "election": [47, 38]
    }


def test_an_obstacle_is_a_name_and_a_number_with_two_lanes():
    progress, trouble = PRESETS["obstacle"].roles
    assert (progress.lane, progress.number) == ("Progress", None)
    assert (trouble.lane, trouble.number) == ("Trouble", 13)


def test_a_changed_preset_passes_on_its_options():
    preset = replace(PRESETS["arm-wrestling"], options={"critical_success": 3})
    assert preset.setup((Side("A", 10), Side("B", 10))).system.critical_success == 3
