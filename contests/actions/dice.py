"""The one source of chance. Call it as `dice.draw(...)`, so that a test can fix the faces."""

import secrets


def draw(sides: int, count: int) -> tuple[int, ...]:
    """Roll `count` dice, each showing 1 to `sides`."""
    return tuple(secrets.randbelow(sides) + 1 for _ in range(count))
