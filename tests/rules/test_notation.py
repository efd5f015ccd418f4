from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contests.rules.notation import NotationError, parse, roll


def rolled(text, *faces):
    left = list(faces)

    def draw(sides, count):
        drawn = tuple(left.pop(0) for _ in range(count))
        assert all(1 <= face <= sides for face in drawn)
        return drawn

    result = roll(parse(text), draw)
    assert not left
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total", "notation", "working"),
    [
        ("d20", [17], 17, "1d20", "[17]"),
        ("1D20+4 perception", [9], 13, "1d20+4", "[9] + 4"),
        ("d20 + 5", [1], 6, "1d20+5", "[1] + 5"),
        ("1d20\u22122", [1], -1, "1d20-2", "[1] - 2"),
        ("1d20 \u2013 2", [5], 3, "1d20-2", "[5] - 2"),
        ("1d20 + -2", [5], 3, "1d20-2", "[5] - 2"),
        ("2d6+1d4-1", [3, 6, 2], 10, "2d6+1d4-1", "[3, 6] + [2] - 1"),
        ("-1d4+5", [3], 2, "-1d4+5", "- [3] + 5"),
        ("4d6kh3+2", [6, 5, 3, 1], 16, "4d6kh3+2", "[6, 5, 3, (1)] + 2"),
        ("4d6k3", [2, 2, 2, 2], 6, "4d6kh3", "[(2), 2, 2, 2]"),
        ("2d20kl1", [18, 4], 4, "2d20kl1", "[(18), 4]"),
        ("2d20KH", [18, 4], 18, "2d20kh1", "[18, (4)]"),
        ("3d6kl2", [5, 1, 3], 4, "3d6kl2", "[(5), 1, 3]"),
        ("3d6kh3", [5, 1, 3], 9, "3d6kh3", "[5, 1, 3]"),
        ("3d6dh1", [5, 1, 3], 4, "3d6dh1", "[(5), 1, 3]"),
        ("2d6dl1", [5, 1], 5, "2d6dl1", "[5, (1)]"),
        ("3dFkh2", [1, 3, 2], 1, "3dFkh2", "[(-1), 1, 0]"),
        ("3dFm", [1, 3, 2], 0, "3dFm", "[(-1), (1), 0]"),
        ("5d6m", [1, 6, 2, 5, 4], 4, "5d6m", "[(1), (6), (2), (5), 4]"),
        ("d6\u200b+1", [1], 2, "1d6+1", "[1] + 1"),
        ("4d6dl1", [4, 1, 6, 2], 12, "4d6dl1", "[4, (1), 6, 2]"),
        ("4d6d1", [4, 1, 6, 2], 12, "4d6dl1", "[4, (1), 6, 2]"),
        ("4d6dh2", [4, 1, 6, 2], 3, "4d6dh2", "[(4), 1, (6), 2]"),
        ("4dF+1", [1, 2, 3, 3], 2, "4dF+1", "[-1, 0, 1, 1] + 1"),
        ("d%", [100], 100, "1d100", "[100]"),
        ("3d6!", [6, 2, 6, 6, 1, 3], 24, "3d6!", "[6!, 2, 6!, 6!, 1, 3]"),
        ("1d6x", [6, 2], 8, "1d6!", "[6!, 2]"),
        ("2d6!kh2", [6, 2, 4], 10, "2d6!kh2", "[6!, (2), 4]"),
        ("mid+13", [9, 3, 7], 20, "3d10m+13", "[(9), (3), 7] + 13"),
        ("3d10m", [4, 4, 9], 4, "3d10m", "[(4), 4, (9)]"),
        ("/roll 1d8", [8], 8, "1d8", "[8]"),
        ("/r d8", [8], 8, "1d8", "[8]"),
        ("!r 1d8", [8], 8, "1d8", "[8]"),
        ("\uff12\uff44\uff16\uff0b\uff13", [1, 2], 6, "2d6+3", "[1, 2] + 3"),
        ("\u200e d6\u00a0+\t\u0663\n", [1], 4, "1d6+3", "[1] + 3"),
    ],
)
def test_rolls(text, faces, total, notation, working):
    result = rolled(text, *faces)
    assert (result.total, result.notation, result.working) == (total, notation, working)


def test_faces_hold_every_die_rolled():
    assert rolled("2d6kh1-2dF+d4!", 5, 2, 1, 3, 4, 1).faces == (5, 2, -1, 1, 4, 1)


def test_a_fate_die_has_three_faces():
    assert roll(parse("4dF"), lambda sides, count: (sides,) * count).total == 4


def test_a_roll_keeps_its_label():
    assert rolled("d20 stealth", 4).label == "stealth"


@pytest.mark.parametrize("text", ["1000d1", "1d1000000+1000000", "1d6 " + "a" * 196])
def test_the_limits_themselves_are_allowed(text):
    assert parse(text).notation == text.split()[0]


def test_explosions_end():
    result = roll(parse("2d6!"), lambda sides, count: (sides,) * count)
    assert result.faces == (6,) * 102


@pytest.mark.parametrize(
    "label",
    [
        *["dodge", "damage", "Kick", "km", "middle guard", "magic missile", "d'Artagnan"],
        *["k útoku", "disarm", "x-ray", "2nd attack", "room 3", "(stealth)", "a <b>", "🎲"],
        *["Внимание", "知覚\uff01", "إدراك", "İstanbul ß", "sleight-of-hand"],
    ],
)
def test_trailing_words_are_the_label(label):
    expression = parse(f"2d6 {label}")
    assert (expression.notation, expression.label) == ("2d6", label)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("d20+1", ""),
        ("d20+1 # Longsword +1", "Longsword +1"),
        ("d20+1#3", "3"),
        ("d20+1#\u200eXena X\u200e", "Xena X"),
        ("d20+1: to   hit", "to hit"),
        ("d20+1 [Perception]", "Perception"),
        ("d20[fire]+1[cold] bolt", "fire, cold, bolt"),
    ],
)
def test_marked_labels(text, label):
    expression = parse(text)
    assert (expression.notation, expression.label) == ("1d20+1", label)


REFUSALS = {
    "nothing to roll": ["", "  ", "/roll", "\u200b"],
    "does not begin with dice": ["perception", "(1d6+2)", "d", "/gmroll d20"],
    "not a roll of dice": ["5", "2d", "2 d6", "3#d20", "2W6", "1.5d6"],
    "needs a number or dice": ["2d6+", "2d6 -", "d20+str", "d20++2", "d20--2"],
    "at least 1 side": ["1d0", "d1000001"],
    "at most 1,000 dice": ["9999999d999999999", "0d6", "600d6+600d6"],
    "at most 1,000,000": ["d6+1000001"],
    "at most 200 characters": ["d6+" + "9" * 5000],
    "explode for ever": ["1d1!"],
    "cannot explode": ["4dF!", "3d10!m"],
    "no middle": ["4d10m"],
    "cannot keep": ["4d6kh5", "4d6kh0"],
    "cannot drop": ["4d6dl4", "d6dh"],
    "which dice to drop": ["4d6d", "d20dodge"],
    "not multiply": ["1d20*2", "2*d6", "2d6 / 2", "2d6x10", "2d6 x 10", "2d6 \u00d7 2"],
    "Cannot read": ["4d6r1", "3d6!!", "3d6!>5", "5d10>7", "d6+1.5", "d6+1,5", "4d6kh3!", "d6²"],
    "or a label": [
        *["2d6 3", "2d6 1d4", "2d6 d4", "4d6 kh3", "2d20 kl", "3d10 m", "3d6 !", "5d10 > 7"],
        *["d20 attack +5", "2d6 fire + 1d4 cold", "d20 (+2)", "d20 adv", "d20, d20", "d20 [1d4]"],
    ],
    "U\\+0000": ["d20 \0"],
    "U\\+D800": ["d20 \ud800"],
}


@pytest.mark.parametrize(
    ("text", "reason"),
    [(text, reason) for reason, texts in REFUSALS.items() for text in texts],
    ids=lambda value: quote(value[:20], safe=" +", errors="replace"),
)
def test_refusals_name_the_cause(text, reason):
    with pytest.raises(NotationError, match=reason):
        parse(text)


PIECES = ["d6", "3d10", "4dF", "d%", "mid", "2", "+", "-", "!", "kh", "dl", "m", " ", "#", "a"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join))
def test_normalised_notation_reads_back_the_same(text):
    try:
        expression = parse(text)
    except NotationError:
        return
    assert parse(expression.notation).terms == expression.terms
