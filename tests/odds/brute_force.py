"""Odds by playing every roll through the rules, with none of the engine's shortcuts."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import prod

from contests.rules import play
from contests.rules.systems import Roll


@cache
def throws(system):
    faces = range(1, system.die_sides + 1)
    return Counter(tuple(sorted(dice)) for dice in product(faces, repeat=system.dice_count))


def _one_throw_per_result(system, result_of):
    chances, examples = Counter(), {}
    for dice, ways in throws(system).items():
        chances[examples.setdefault(result_of(dice), dice)] += ways / throws(system).total()
    return list(chances.items())


def every_round(setup, state, stances):
    """Each result of the coming round, with its chance."""
    system = setup.system

    def rolls_of(side):
        if side not in state.still_in:
            return [(None, 1)]
        rating, rivals, stance = state.ratings[side], state.rivals_of(side), stances[side]
        found = _one_throw_per_result(
            system, lambda dice: system.outcome(rating, rivals, Roll(dice, stance))
        )
        return [(Roll(dice, stance), chance) for dice, chance in found]

    hazards = [((), 1)]
    if setup.hazard:
        hazards = _one_throw_per_result(system, lambda dice: system.hazard_total(0, dice))
    for combination in product(*map(rolls_of, range(len(setup.sides))), hazards):
        (*rolls, hazard_dice), chances = zip(*combination, strict=True)
        yield play.play_round(setup, state, rolls, hazard_dice), prod(chances)


def next_states(setup, state, stances):
    chances = defaultdict(float)
    for result, chance in every_round(setup, state, stances):
        chances[result.after] += chance
    return chances


def play_out(setup, state, stances):
    """Each side's chance, the chance of a draw and the rounds to come, in one list."""
    totals = [0.0] * (len(setup.sides) + 2)
    live = {state: 1.0}
    while sum(live.values()) > 1e-13:
        totals[-1] += sum(live.values())
        reached = defaultdict(float)
        for before, chance in live.items():
            for after, step in next_states(setup, before, stances).items():
                if after.is_open:
                    reached[after] += chance * step
                else:
                    totals[-2 if after.winner is None else after.winner] += chance * step
        live = reached
    return totals


def as_list(outlook):
    return [*outlook.win, outlook.draw, outlook.expected_rounds]
