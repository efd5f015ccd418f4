import json
from dataclasses import replace

from hypothesis import assume, given
from hypothesis import strategies as st

from contests.rules import play, record
from contests.rules.contest import Hazard
from contests.rules.errors import RulesError
from contests.rules.lineup import Modifier
from contests.rules.record import EarlyEnd, Interval, Record, RecordedRound
from contests.rules.systems import NEUTRAL, SYSTEMS, Roll
from contests.rules.tracks import TRACKS

from .seeded import seeded
from .setups import Electorate, contest

ratings = st.integers(8, 18)
words = st.sampled_from(["", "Ça va", '名前 "x"\n'])
modifiers = st.builds(Modifier, words, st.integers(-3, 3), st.booleans())


@st.composite
def setups(draw):
    kind = draw(st.sampled_from(list(SYSTEMS.values())))
    options = {option.key: draw(st.sampled_from(option.allowed)) for option in kind.options}
    system = kind(draw(st.sampled_from(list(kind.oppositions))), **options)
    kind = draw(st.sampled_from(list(TRACKS.values())))
    track = kind(draw(st.integers(1, 12)), kind.takes_tiebreak and draw(st.booleans()))
    sides = range(2 if kind is Electorate else draw(st.integers(2, 5)))
    starts = st.integers(44, 50) if kind is Electorate else st.integers(-1, 1)
    hazards = st.none() | st.builds(Hazard, ratings, st.booleans())
    hazard = draw(hazards) if system.takes_hazard else None
    try:
        return contest(
            system, track, [draw(ratings) for _ in sides], [draw(starts) for _ in sides], hazard
        )
    except RulesError:
        assume(False)


@st.composite
def plays(draw):
    """A contest played at random: its record, each round's result, and where it stands."""
    setup = draw(setups())
    system, state, rounds, results = setup.system, play.start(setup), [], []
    dice = st.tuples(*[st.integers(1, system.die_sides)] * system.dice_count)
    rolls = st.builds(Roll, dice, st.sampled_from(system.stances or [NEUTRAL]))
    if system.grants_success:
        rolls |= st.just(Roll(granted=True))

    def interval(state):
        withdrawn = []
        while state.is_open and draw(st.integers(0, 7)) == 7:
            withdrawn.append(draw(st.sampled_from(state.still_in)))
            state = play.withdraw(setup, state, withdrawn[-1])
        if not state.is_open:
            return Interval(withdrawn=tuple(withdrawn)), state
        rerated = draw(st.dictionaries(st.sampled_from(state.still_in), ratings, max_size=2))
        difficulty = draw(st.none() | st.integers(0, 18)) if setup.hazard else None
        changes = Interval(rerated, difficulty, tuple(withdrawn))
        return changes, play.rerate(state, rerated, difficulty)

    changes, state = interval(state)
    for _ in range(draw(st.integers(0, 6))):
        if not state.is_open:
            break
        sides_in = st.sampled_from(state.still_in)
        recorded = RecordedRound(
            tuple(
                draw(rolls) if side in state.still_in else None for side in range(len(setup.sides))
            ),
            draw(dice) if setup.hazard else (),
            changes,
            caption=draw(words),
            modifiers=draw(st.dictionaries(sides_in, st.tuples(modifiers), max_size=1)),
            typed=draw(st.frozensets(sides_in, max_size=2)),
            hazard_typed=bool(setup.hazard) and draw(st.booleans()),
        )
        rounds.append(recorded)
        results.append(play.play_round(setup, state, recorded.rolls, recorded.hazard_dice))
        changes, state = interval(results[-1].after)
    ended = None
    if state.is_open and draw(st.booleans()):
        ended = EarlyEnd(draw(st.sampled_from([None, *state.still_in])))
        state = play.end_early(state, ended.winner)
    notes = {"title": draw(words), "stakes": draw(words), "lanes": {1: "Trouble"}}
    written = Record(setup, tuple(rounds), changes, ended, members={0: ("Ana", "Bo")}, **notes)
    return written, tuple(results), state


@seeded(120)
@given(plays())
def test_a_replay_equals_the_play_that_it_records(played):
    original, results, state = played
    loaded = record.loads(json.dumps(record.write(original)).encode())
    assert loaded == original
    assert record.replay(loaded) == record.Replay(results, state)


@seeded(120)
@given(plays(), st.data())
def test_reordering_the_sides_only_reorders_the_result(played, data):
    original, results, state = played
    order = data.draw(st.permutations(range(len(original.setup.sides))))

    def shuffled(items):
        return tuple(items[side] for side in order)

    def moved(side):
        return None if side is None else order.index(side)

    def moved_changes(changes):
        rerated = {moved(side): rating for side, rating in changes.ratings.items()}
        return Interval(rerated, changes.difficulty, tuple(map(moved, changes.withdrawn)))

    reordered = Record(
        replace(original.setup, sides=shuffled(original.setup.sides)),
        tuple(
            RecordedRound(shuffled(one.rolls), one.hazard_dice, moved_changes(one.before))
            for one in original.rounds
        ),
        moved_changes(original.now),
        original.ended and EarlyEnd(moved(original.ended.winner)),
    )
    replayed = record.replay(reordered)
    assert [one.sides for one in replayed.rounds] == [shuffled(one.sides) for one in results]
    assert replayed.state == replace(
        state,
        scores=shuffled(state.scores),
        ratings=shuffled(state.ratings),
        still_in=tuple(sorted(map(moved, state.still_in))),
        winner=moved(state.winner),
    )


def convert_one_by_one(shares, points):
    """The rules' own words, a voter at a time. Gives both shares and the undecided."""
    shares, undecided = list(shares), 100 - sum(shares)
    for _ in range(min(points)):
        if undecided >= 2:
            shares, undecided = [share + 1 for share in shares], undecided - 2
    ahead = points.index(max(points))
    for _ in range(max(points) - min(points)):
        if undecided:
            shares[ahead], undecided = shares[ahead] + 1, undecided - 1
        elif shares[1 - ahead]:
            shares[ahead], shares[1 - ahead] = shares[ahead] + 1, shares[1 - ahead] - 1
    return (*shares, undecided)


@seeded(100)
@given(
    st.integers(0, 100),
    st.integers(0, 20),
    st.lists(st.tuples(*[st.sampled_from([0, 1, 3, 5])] * 2), min_size=1, max_size=20),
)
def test_the_voters_always_add_up_to_100(first, undecided, rounds):
    track, shares = Electorate(20), (first, max(0, 100 - first - undecided))
    for points in rounds:
        expected = convert_one_by_one(shares, points)
        shares = track.add(shares, points)
        assert (*shares, track.undecided(shares)) == expected
        assert min(expected) >= 0
        assert sum(expected) == 100
