from dataclasses import replace

import pytest

from contests.rules import traits
from contests.rules.lineup import Member, Modifier, Party
from contests.rules.recipes import Part, Sheet, Term, describe
from contests.rules.seduction import rank_malus

from .setups import DIRECT

DRUNK, CHEERED = Modifier("Drunk", -2), Modifier("Cheered", 3, once=True)
SHEET = Sheet([("Cleverness", 7), ("Perception", 9), ("Athletics", 13), ("Athletics(Pursuit)", 15)])


def strong(name, strength, *modifiers):
    return Member(name, (Part("Strength", strength, times=2),), modifiers)


TEAM = Party("Team A", (strong("Ana", 7), strong("Bo", 8, DRUNK, CHEERED)))


def test_a_choice_takes_the_best_and_offers_the_rest():
    term = Term(("Cleverness", "Luck", "perception"), times=2)
    assert SHEET.options(term) == [Part("Perception", 9, 2), Part("Cleverness", 7, 2)]


def test_a_missing_trait_is_never_counted_as_0():
    assert SHEET.options(Term(("Luck",))) == []
    assert SHEET.stand_in(Term(("Luck",))) is None
    assert Sheet([("Luck", 0)]).part("Luck") == Part("Luck", 0, 1)


def test_the_plain_trait_is_offered_for_a_missing_speciality():
    assert SHEET.options(Term(("Athletics(Climbing)",))) == []
    assert SHEET.stand_in(Term(("Athletics(Climbing)",), 2)) == Part("Athletics", 13, 2)
    assert SHEET.options(Term(("athletics ( pursuit )",))) == [Part("Athletics(Pursuit)", 15)]


def test_a_recipe_reads_as_a_sum():
    recipe = (Term(("Strength",), 2), Term(("Look", "Luck")), Term(("Weight",), -1))
    assert describe(recipe) == "Strength × 2 + (Look or Luck) + Weight × −1"


def test_a_modifier_lowers_the_rating_that_the_opponent_is_measured_against():
    joe, phil = Party("Joe", (strong("Joe", 9),)), Party("Phil", (strong("Phil", 10, DRUNK),))
    assert DIRECT.level(joe.rating, [phil.rating]) == 10
    assert phil.working() == "Strength 10 × 2 − 2 (Drunk)"


def test_a_team_adds_up_or_brings_its_best():
    best = replace(TEAM, adds_up=False)
    assert (TEAM.rating, best.rating) == (31, 17)
    each = ["Ana (Strength 7 × 2)", "Bo (Strength 8 × 2 − 2 (Drunk) + 3 (Cheered))"]
    assert TEAM.working() == " + ".join(each)
    assert best.working() == f"the best of {', '.join(each)}"


def test_a_member_adds_up_its_parts():
    member = Member("Ana", (Part("Look", 4), Part("Weight", 3, -1)))
    assert (member.rating, member.working()) == (1, "Look 4 + Weight 3 × −1")


def test_a_side_can_be_only_a_name_and_a_number():
    gate = Party("The locked gate", number=15).with_modifier(CHEERED)
    assert (gate.rating, gate.working()) == (18, "15 + 3 (Cheered)")
    assert (str(DRUNK), str(CHEERED)) == ("Drunk −2", "Cheered +3")


def test_a_modifier_for_one_round_goes_after_it():
    party = TEAM.with_modifier(CHEERED).with_modifier(DRUNK).with_modifier(CHEERED, member=0)
    assert party.rating == TEAM.rating + 4
    assert list(party.after_round().all_modifiers()) == [(None, DRUNK), (1, DRUNK)]


def test_a_modifier_for_one_member_is_that_members_alone():
    party = TEAM.with_modifier(CHEERED, member=0)
    assert (party.modifiers, party.members[0].modifiers) == ((), (CHEERED,))


def test_of_two_like_modifiers_only_one_is_removed():
    party = Party("Gate", modifiers=(CHEERED, DRUNK, DRUNK, CHEERED))
    assert party.without_modifier(DRUNK).modifiers == (CHEERED, DRUNK, CHEERED)


@pytest.mark.parametrize(
    ("suitor", "target", "fame", "malus"),
    [(5, 5, 0, 0), (5, 6, 0, 0), (5, 7, 0, 2), (9, 5, 0, 6), (5, 9, 2, 2), (5, 9, 7, 0)],
)
def test_a_gap_in_rank_costs_the_suitor_whichever_way_it_runs(suitor, target, fame, malus):
    assert rank_malus(suitor, target, fame) == malus


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("On the Pull!", " on  THE\tpull! "),
        ("Won't get Nabbed!", "Won’t get Nabbed!"),
        ("Größe", "GRÖSSE"),
        ("Agilit\xe9", "Agilite\u0301"),
    ],
)
def test_trait_names_match_whatever_their_case_or_spacing(one, other):
    assert traits.key(one) == traits.key(other) != traits.key("Agilite")


@pytest.mark.parametrize(
    ("text", "name", "speciality"),
    [
        (" Athletics  ( Long  jump ) ", "Athletics", "Long jump"),
        ("Athletics", "Athletics", ""),
        ("(Pursuit)", "(Pursuit)", ""),
        ("Athletics()", "Athletics()", ""),
    ],
)
def test_a_label_splits_into_a_name_and_a_speciality(text, name, speciality):
    assert traits.split_label(text) == (name, speciality)
    assert traits.split_label(traits.label(name, speciality)) == (name, speciality)
