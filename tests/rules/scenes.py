"""Short ways to play a contest with chosen dice."""

from contests.rules import play
from contests.rules.systems import NEUTRAL, Roll


def d20s(*faces):
    return [face and Roll((face,)) for face in faces]


def all_three(face, stance=NEUTRAL):
    return Roll((face,) * 3, stance)


def middles(*faces):
    return [face and all_three(face) for face in faces]


def first_round(setup, rolls, hazard=None):
    return play.play_round(setup, play.start(setup), rolls, (hazard,) * 3 if hazard else ())


def points_of(result):
    return [got and got.points for got in result.sides]


def after_points(setup, *rounds):
    state = play.start(setup)
    for points in rounds:
        assert state.is_open
        state = play.advance(setup, state, points)
    return state


def ending(state):
    return state.status.value, state.winner
