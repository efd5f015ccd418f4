"""Change one value in a JSON document. Changing its bytes mostly tests the JSON decoder."""

import json

ODD_VALUES = [None, True, [], {}, [[]], "", " ", "\0", "\ud800", "a" * 300, 1.5, float("inf")]
NUMBERS = [-(10**30), -1000, -999, -1, 0, 1, 2, 3, 6, 7, 10, 11, 100, 999, 1000, 10**30]


def mutate(data, chance):
    root = [json.loads(data)]
    places = list(_places(root))
    parent, key = chance.choice(places)
    other_parent, other_key = chance.choice(places)
    other = json.loads(json.dumps(other_parent[other_key]))
    match chance.randrange(5):
        case 0 if parent is not root:
            del parent[key]
        case 1 if isinstance(parent, dict):
            parent[str(other_key)] = other
        case 1:
            parent.insert(key, parent[key])
        case 2:
            parent[key] = other
        case 3:
            parent[key] = chance.choice(NUMBERS)
        case _:
            parent[key] = chance.choice(ODD_VALUES)
    return json.dumps(root[0]).encode()


def _places(parent):
    for key, child in parent.items() if isinstance(parent, dict) else enumerate(parent):
        yield parent, key
        if isinstance(child, dict | list):
            yield from _places(child)
