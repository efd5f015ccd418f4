import json
from pathlib import Path

import pytest

from contests.rules import record

EXAMPLES = Path(__file__).parents[1] / "examples"
NAMES = sorted(
    path.name.removesuffix(".expected.json") for path in EXAMPLES.glob("*.expected.json")
)


@pytest.mark.parametrize("name", NAMES)
def test_an_example_replays_as_published(name):
    expected = json.loads((EXAMPLES / f"{name}.expected.json").read_bytes())["replay"]
    loaded = record.loads((EXAMPLES / f"{name}.json").read_bytes())
    assert record.replay(loaded).as_json() == expected


@pytest.mark.parametrize("name", NAMES)
def test_an_example_survives_being_written_and_read(name):
    loaded = record.loads((EXAMPLES / f"{name}.json").read_bytes())
    assert record.read(json.loads(json.dumps(record.write(loaded)))) == loaded
