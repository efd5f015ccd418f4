import pytest

from contests.rules import numbers


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        (" 12 ", 12),
        ("+3", 3),
        ("- 3", -3),
        ("−3", -3),
        ("–3", -3),
        ("13.0", 13),
        ("13,00", 13),
        ("１２", 12),
        ("٣", 3),
        ("9" * 18, 10**18 - 1),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, number):
    assert numbers.whole_number(typed) == number


@pytest.mark.parametrize("typed", ["", "-", "1.5", "1.000", "1 2", "1_0", "1e3", "2²", "½", "--1"])
def test_anything_else_is_refused_by_name(typed):
    with pytest.raises(ValueError, match=f"“{typed}” is not a whole number"):
        numbers.whole_number(typed)


@pytest.mark.parametrize("digits", [19, 5000])
def test_a_huge_number_is_refused_briefly(digits):
    with pytest.raises(ValueError, match=r"^“9{19,30}…” is far too large$"):
        numbers.whole_number("9" * digits)


def test_numbers_are_shown_with_a_real_minus_sign():
    assert [numbers.signed(number) for number in (-1, 0, 1)] == ["−1", "0", "+1"]
    assert [numbers.added(number) for number in (-1, 0, 1)] == ["− 1", "+ 0", "+ 1"]
