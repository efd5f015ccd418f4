from contests.rules.errors import RulesError
from contests.rules.record import loads, replay
from tests.fuzz import EXAMPLES, json_mutation

WORDS = ["null", "true", "[]", "{}", '""', "-1", "1.5", "1e999", "NaN", "\\ud800", "\\u0000"]

mutate = json_mutation.mutate


def seeds():
    return [path.read_bytes() for path in EXAMPLES.glob("*.json") if ".expected" not in path.name]


def check(data):
    try:
        replay(loads(data))
    except RulesError as error:
        message = str(error)
    else:
        return
    assert message.encode()
