"""Random contests, part of the way through."""

from dataclasses import dataclass

from hypothesis import assume
from hypothesis import strategies as st

from contests.rules import play
from contests.rules.contest import Hazard
from contests.rules.errors import RulesError
from contests.rules.systems import NEUTRAL, Roll
from contests.rules.systems.middle_die import MiddleDie
from contests.rules.systems.roll_under import RollUnder
from tests.rules.setups import Electorate, FirstTo, Lead, Rounds, contest


@dataclass(frozen=True)
class SmallMiddleDie(MiddleDie):
    """The same rules with 3d4, which have few enough rolls to play them all many times over."""

    die_sides = 4


middle_dice = st.builds(SmallMiddleDie, st.sampled_from(["clash", "race"]))
roll_unders = st.builds(
    RollUnder, st.sampled_from(["direct", "indirect"]), st.integers(1, 5), st.integers(16, 20)
)


def tracks(sides, longest):
    size = st.integers(1, longest)
    timed = [Rounds, Electorate] if sides == 2 else [Rounds]
    return st.one_of(
        *[st.builds(kind, size) for kind in (Lead, FirstTo)],
        *[st.builds(kind, size, st.booleans()) for kind in timed],
    )


@st.composite
def positions(draw, systems=middle_dice | roll_unders, sides=2, longest=8, track=None):
    """A set-up, an open state that play has come to, and a stance for each side."""
    system = draw(systems)
    track = draw(tracks(sides, longest) if track is None else track)

    def each(strategy):
        return [draw(strategy) for _ in range(sides)]

    starts = each(st.integers(-3, 3))
    if isinstance(track, Electorate):
        first = draw(st.integers(42, 50) | st.integers(0, 6))
        starts = [first, 100 - first - draw(st.integers(0, 13))]
    hazard = None
    if system.takes_hazard:
        hazard = draw(st.none() | st.builds(Hazard, st.integers(13, 18), st.booleans()))
    try:
        setup = contest(system, track, each(st.integers(10, 14)), starts, hazard)
    except RulesError:
        assume(False)
    stances = st.sampled_from(system.stances or [NEUTRAL])
    dice = st.tuples(*[st.integers(1, system.die_sides)] * system.dice_count)
    state = play.start(setup)
    for _ in range(draw(st.integers(0, 4))):
        rolls = each(st.builds(Roll, dice, stances))
        rolls = [roll if side in state.still_in else None for side, roll in enumerate(rolls)]
        after = play.play_round(setup, state, rolls, draw(dice) if hazard else ()).after
        state = after if after.is_open else state
    state = play.rerate(state, draw(st.dictionaries(st.just(0), st.integers(5, 20))))
    return setup, state, each(stances)
