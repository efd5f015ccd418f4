import pytest

from tests.fuzz import TARGETS, load


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_passes_its_own_seeds_whole_and_cut_short(name):
    target = load(name)
    seeds = target.seeds()
    assert seeds
    for seed in seeds:
        target.check(seed)
        target.check(seed[: len(seed) // 2])
