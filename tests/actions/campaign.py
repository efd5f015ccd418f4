"""A table that has one of everything that an archive holds."""

from contextlib import contextmanager
from dataclasses import replace

from contests.actions import (
    adjusting,
    committing,
    ending,
    guards,
    mending,
    running,
    seats,
    sheets,
    starting,
    tables,
    talking,
)
from contests.actions.change import changing
from contests.audience.viewer import Viewer
from contests.models import Secrecy
from contests.models.values import BEST_PLAY
from contests.rules.contest import Side
from contests.rules.lineup import Modifier, Party
from contests.rules.presets import PRESETS
from contests.rules.recipes import Term

PURSUIT = "Athletics(Pursuit)"


def as_gm(table):
    return changing(Viewer(table, user=table.owner))


@contextmanager
def running_contest(contest, seat=None):
    table = contest.table
    with changing(Viewer(table, seat=seat)) if seat else as_gm(table) as change:
        yield change, guards.contest_of(change, contest.pk)


def do(contest, action, *args, seat=None, **options):
    with running_contest(contest, seat) as (change, current):
        action(change, current, *args, **options)


def party(table, trait, *names):
    characters = [table.characters.get(name=name) for name in names]
    members = tuple(each.as_member((each.sheet().part(trait),)) for each in characters)
    return Party(" & ".join(names), members)


def plan(preset, *lineup, **options):
    preset = PRESETS[preset]
    setup = preset.setup(tuple(Side(each.name, each.rating) for each in lineup))
    title = options.pop("title", preset.name)
    return starting.Plan(title, setup, lineup, preset.name, hazard_name="Terrain", **options)


def start(table, *plans, token=""):
    with as_gm(table) as change:
        return starting.start(change, plans, token)


def play_campaign(table, fix_dice):
    """On the demo table. It leaves a veiled chase open, with a secret stance in it."""
    with changing(Viewer(table)) as change:
        gawain = table.characters.get(name="Gawain")
        ana = seats.join(change, "Ana", "key of Ana", gawain.pk)
        seats.join(change, "李雷", "another key")
    with as_gm(table) as change:
        tables.configure(change, {"own_dice": True, "system": "roll_under"})
        starting.save_preset(change, replace(PRESETS["election"], name="Guild vote"))
        starting.remember_recipe(change, table.presets.get().key, (Term(("Wit", "Luck"), 2),))
        talking.say(change, "Welcome <b>back</b> 🎲")
        talking.whisper(change, "The cliff is rotten.", ana)
        talking.roll_freely(change, "2d6 ambush", private=True)
    table.characters.filter(name="Mordred").update(notes="Her brother.\nHe doesn’t know.")
    _tug_of_war(table, fix_dice)
    _batch(table, fix_dice)
    return _chase(table, ana, fix_dice)


def _tug_of_war(table, fix_dice):
    team = party(table, "Strength", "Joe el Oscuro", "Phil el Rosso")
    lineup = (team, party(table, "Strength", "Felicia"), Party("The mule", number=12))
    (tug,) = start(table, plan("tug-of-war", *lineup, stakes="The bridge"))
    do(tug, adjusting.add_modifier, 1, Modifier("mud", -1, once=True), 0)
    do(tug, ending.withdraw, 1)
    fix_dice(19)
    do(tug, running.grant_success, 0)
    do(tug, running.roll_now)
    do(tug, ending.end_early, 0)
    with as_gm(table) as change:
        table.characters.get(name="Felicia").delete()
        sheets.sheets_edited(change, [])


def _batch(table, fix_dice):
    lineup = (Party("A spy", number=12), Party("The guard", number=11))
    plans = [plan("quick-test", *lineup, secrecy=Secrecy.HIDDEN)] * 2
    first, _ = start(table, *plans, token="one set-up")
    fix_dice(5, 6, 7, 1, 2, 3)
    do(first, running.roll_now)


def _chase(table, ana, fix_dice):
    lineup = (party(table, PURSUIT, "Gawain"), party(table, PURSUIT, "Mordred"))
    (chase,) = start(table, plan("chase", *lineup, secrecy=Secrecy.VEILED))
    do(chase, running.set_story, title="The mountain path", stakes="The grail", caption="Scree")
    do(chase, running.type_dice, {1: (5, 5, 7)}, (10, 10, 10))
    fix_dice(1, 5, 9)
    do(chase, committing.commit, 0, "neutral", seat=ana)
    do(chase, running.gm_commit)
    do(chase, adjusting.answer_mishap, 0, malus=1)
    do(chase, adjusting.set_difficulty, 11)
    do(chase, adjusting.add_modifier, 0, Modifier("short cut", 2, once=True))
    for _ in range(2):
        fix_dice(3, 5, 9, 3, 5, 9, 1, 2, 3)
        do(chase, running.roll_now)
    do(chase, mending.undo)
    do(chase, running.set_stance, 1, BEST_PLAY)
    do(chase, running.set_story, title="The mountain path", stakes="The grail", caption="The ledge")
    with as_gm(table) as change:
        mordred = table.characters.get(name="Mordred")
        mordred.traits.update(value=15)
        sheets.sheets_edited(change, [mordred.pk])
    do(chase, committing.commit, 0, "offensive", seat=ana)
    chase.refresh_from_db()
    return chase
