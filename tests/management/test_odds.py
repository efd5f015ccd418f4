import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.rules.test_examples import EXAMPLES, NAMES


def expectations():
    for name in NAMES:
        for command, expected in json.loads(
            (EXAMPLES / f"{name}.expected.json").read_bytes()
        ).items():
            if command.startswith("odds"):
                yield pytest.param(name, command.split()[1:], expected, id=f"{name} {command}")


def run(path, *flags):
    output = io.StringIO()
    call_command("odds", str(path), *flags, stdout=output)
    return output.getvalue()


def example(name):
    return EXAMPLES / f"{name}.json"


def changed(tmp_path, name, **changes):
    path = tmp_path / "contest.json"
    path.write_text(json.dumps(json.loads(example(name).read_bytes()) | changes))
    return path


def close_to(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize(("name", "flags", "expected"), list(expectations()))
def test_an_example_has_its_published_odds(name, flags, expected):
    printed = json.loads(run(example(name), "--json", *flags))
    assert printed["exact"] is True
    for key, value in expected.items():
        if key == "best_play":
            assert printed[key]["value"] == close_to(value["value"])
            assert printed[key]["table"] == [close_to(row) for row in value["table"]]
        else:
            assert printed[key] == close_to(value)


def test_the_election_reads_as_the_published_advice():
    lines = run(example("election"), "--stances", "Defensive, offensive", "--best-play").split("\n")
    assert "  Challenger (offensive): 57.5%" in lines
    assert "  Draw: 9.7%" in lines
    assert "  Incumbent: defensive 100%" in lines
    assert "  Challenger: offensive 100%" in lines
    assert "  defensive       38.2%      46.9%      52.6%" in lines


def test_a_finished_contest_is_certain():
    lines = run(example("chase-fall")).splitlines()
    assert lines[2:5] == ["  Gawain: 100%", "  Mordred: 0%", "  Draw: 0%"]


def test_an_estimate_says_that_it_is_one(tmp_path):
    sides = [{"name": f"Runner {number}", "rating": 12} for number in range(6)]
    path = changed(tmp_path, "obstacle", sides=sides, rounds=[])
    assert json.loads(run(path, "--json"))["exact"] is False
    assert "an estimate" in run(path)


def test_a_name_cannot_drive_the_terminal(tmp_path):
    sides = [{"name": "\x1b[2J", "rating": 12}, {"name": "Bo", "rating": 13}]
    assert "\x1b" not in run(changed(tmp_path, "obstacle", sides=sides, rounds=[]), "--best-play")


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("chase", ["--stances", "neutral"], "--stances: needs 2 stances, one per side"),
        ("chase", ["--stances", ""], "--stances: needs 2 stances"),
        ("chase", ["--stances", "neutral,wild"], "--stances: each must be one of offensive, "),
        ("chase-fall", ["--stances", "neutral,wild"], "--stances: each must be one of"),
        ("tug-of-war", ["--stances", "neutral,neutral"], "roll_under system has no stances"),
        ("tug-of-war", ["--best-play"], "--best-play: the roll_under system has no stances"),
        ("chase-fall", ["--best-play"], "--best-play: the contest has already ended"),
    ],
)
def test_a_flag_that_does_not_fit_is_an_error(name, flags, message):
    with pytest.raises(CommandError, match=message):
        run(example(name), *flags)


def test_best_play_is_refused_for_three_sides(tmp_path):
    with pytest.raises(CommandError, match="needs two sides still in, not 3"):
        run(changed(tmp_path, "leader-falls", rounds=[]), "--best-play")


def test_a_contest_past_the_size_limit_says_so(tmp_path):
    sides = [{"name": name, "rating": 12, "start": -5000} for name in ("Ana", "Bo")]
    with pytest.raises(CommandError, match="too large to work out"):
        run(changed(tmp_path, "obstacle", sides=sides, rounds=[]))
