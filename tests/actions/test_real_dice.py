import pytest

from contests.actions import tables
from contests.rules.systems import Roll
from tests.sitting import notice_of, text_of, values_of

from .scenes import JOE, PHIL, as_gm, log, modify, roll, rolls, waiting_for


def allow_own_dice(table, allowed=True):
    with as_gm(table) as change:
        tables.configure(change, {"own_dice": allowed})


@pytest.fixture
def typing(table, wrestling, ana, ben):
    """Both wrestlers are asked for their dice."""
    allow_own_dice(table)
    ana.tap("commit", wrestling, side=0, own_dice=1)
    ben.tap("commit", wrestling, side=1, own_dice=1)
    return wrestling


def test_the_gm_types_some_dice_and_the_server_draws_the_rest(chase, cleo, morgan, fix_dice):
    fix_dice(1, 5, 9)
    morgan.tap("typed_dice", chase, dice1="5 5 7", hazard="460")
    assert values_of(morgan.get("typed_dice", chase))["hazard"] == ["4 6 10"]
    cleo.tap("commit", chase, side=0)
    morgan.tap("gm_commit", chase)
    assert rolls(chase) == [Roll((1, 5, 9)), Roll((5, 5, 7))]
    assert chase.last_round.hazard_dice == (4, 6, 10)
    lines = log(chase, kind="round")[0].splitlines()[1:]
    assert ["(typed)" in line for line in lines] == [False, True, True]
    assert not chase.open_round.gm_dice


def test_resolving_at_once_keeps_a_players_stance(chase, cleo, morgan):
    cleo.tap("commit", chase, side=0, stance="defensive")
    roll(morgan, chase, (1, 2, 9))
    assert rolls(chase)[0] == Roll((1, 2, 9), "defensive")


def test_dice_that_cannot_be_used_come_back_as_typed(chase, morgan):
    wrong = morgan.tap("typed_dice", chase, dice0="1 5 11", dice1="5 5 7", now=1)
    assert "has no face 11" in text_of(wrong)
    late = morgan.tap("typed_dice", chase, dice1="5 5 7", now=1, turn=0)
    assert "moved on" in text_of(late)
    assert values_of(wrong)["dice1"] == values_of(late)["dice1"] == ["5 5 7"]
    assert chase.state.played == 0


def test_own_dice_need_the_tables_setting(wrestling, ana, ben):
    ana.tap("commit", wrestling, side=0, own_dice=1)
    ben.tap("commit", wrestling, side=1)
    assert wrestling.state.played == 1


def test_own_dice_are_asked_for_once_every_stance_is_locked(table, chase, cleo, morgan):
    allow_own_dice(table)
    cleo.tap("commit", chase, side=0, stance="offensive", own_dice=1)
    assert cleo.tap("own_dice", chase, side=0, dice="9 9 9").status_code == 409
    morgan.tap("gm_commit", chase)
    assert waiting_for(chase) == ["Gawain’s dice"]
    for refused in (
        cleo.tap("take_back", chase, side=0),
        morgan.tap("gm_take_back", chase),
        morgan.tap("stance", chase, side=1, stance="defensive"),
    ):
        assert "Every stance is locked" in notice_of(refused)
    assert "needs 3 faces" in notice_of(cleo.tap("own_dice", chase, side=0, dice="1 2"))
    cleo.tap("own_dice", chase, side=0, dice="1 2 0")
    assert rolls(chase)[0] == Roll((1, 2, 10), "offensive")
    assert chase.last_round.entries[0].typed_by == "Cleo"


def test_own_dice_are_typed_once(typing, ana, ben, morgan):
    ana.tap("own_dice", typing, side=0, dice="20")
    modify(morgan, typing, 1, 1)
    ana.tap("own_dice", typing, side=0, dice="1")
    ana.tap("take_back", typing, side=0)
    ben.tap("own_dice", typing, side=1, server=1)
    assert rolls(typing)[0] == Roll((20,))
    assert [entry.typed_by for entry in typing.last_round.entries] == ["Ana", ""]


def test_a_player_asked_for_dice_is_told_of_a_new_number_too(typing, ana, morgan):
    assert "Take it back" not in ana.sees()
    modify(morgan, typing, 0, -2)
    assert "numbers have changed" in ana.sees()
    assert "Take it back" in ana.sees()
    ana.tap("take_back", typing, side=0)
    assert waiting_for(typing) == [JOE]


@pytest.mark.parametrize("way_on", ["roll for", "type", "setting", "fast-forward", "remove"])
def test_dice_that_never_come_do_not_stall_the_round(table, typing, ana, ben, morgan, way_on):
    ana.tap("own_dice", typing, side=0, dice="7")
    assert waiting_for(typing) == [f"{PHIL}’s dice"]
    match way_on:
        case "roll for":
            morgan.tap("roll_for", typing, side=1)
        case "type":
            morgan.tap("typed_dice", typing, dice1="3")
        case "setting":
            allow_own_dice(table, False)
        case "fast-forward":
            morgan.tap("fast_forward", typing, rounds=1)
        case "remove":
            morgan.post("remove_seat", ben.seat)
            morgan.tap("gm_commit", typing)
    assert typing.rounds.get().entries[0].roll == Roll((7,))
