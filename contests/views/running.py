"""A GM's one-tap actions on a contest."""

from django.http import HttpRequest

from contests import limits
from contests.actions import adjusting, ending, guards, mending, running, staging, starting, talking
from contests.actions.change import Change, Refusal
from contests.models import Contest, Secrecy

from .access import Role
from .acting import action, number, optional_number, round_action

gm_action = round_action(Role.GM)


@gm_action
def gm_commit(request: HttpRequest, change: Change, contest: Contest) -> None:
    running.gm_commit(change, contest)


@gm_action
def gm_take_back(request: HttpRequest, change: Change, contest: Contest) -> None:
    running.gm_take_back(change, contest)


@gm_action
def stance(request: HttpRequest, change: Change, contest: Contest) -> None:
    running.set_stance(change, contest, number(request, "side"), request.POST.get("stance", ""))


@gm_action
def roll_for(request: HttpRequest, change: Change, contest: Contest) -> None:
    running.roll_for(change, contest, number(request, "side"))


@gm_action
def nudge(request: HttpRequest, change: Change, contest: Contest) -> None:
    talking.nudge(change, contest, number(request, "side"))


@gm_action
def grant(request: HttpRequest, change: Change, contest: Contest) -> None:
    granted = "cancel" not in request.POST
    running.grant_success(change, contest, number(request, "side"), granted=granted)


@gm_action
def difficulty(request: HttpRequest, change: Change, contest: Contest) -> None:
    adjusting.set_difficulty(change, contest, number(request, "difficulty"))


@gm_action
def lift(request: HttpRequest, change: Change, contest: Contest) -> None:
    side, index = number(request, "side"), number(request, "modifier")
    guards.check_in(contest, side)
    modifiers = list(contest.lineup[side].all_modifiers())
    # The count tells a second tap from a tap on the modifier that has moved up into its place.
    if len(modifiers) == number(request, "of") and index in range(len(modifiers)):
        member, modifier = modifiers[index]
        adjusting.lift_modifier(change, contest, side, modifier, member)


@gm_action
def mishap(request: HttpRequest, change: Change, contest: Contest) -> None:
    malus, out = optional_number(request, "malus") or 0, "out" in request.POST
    adjusting.answer_mishap(change, contest, number(request, "side"), malus=abs(malus), out=out)


@gm_action
def sheet_edit(request: HttpRequest, change: Change, contest: Contest) -> None:
    take_up = "take_up" in request.POST
    adjusting.answer_sheet_edit(change, contest, number(request, "character"), take_up=take_up)


@gm_action
def withdraw(request: HttpRequest, change: Change, contest: Contest) -> None:
    ending.withdraw(change, contest, number(request, "side"))


@gm_action
def end(request: HttpRequest, change: Change, contest: Contest) -> None:
    ending.end_early(change, contest, optional_number(request, "winner"))


@gm_action
def reopen(request: HttpRequest, change: Change, contest: Contest) -> None:
    ending.reopen(change, contest)


@gm_action
def undo(request: HttpRequest, change: Change, contest: Contest) -> None:
    mending.undo(change, contest)


@gm_action
def fast_forward(request: HttpRequest, change: Change, contest: Contest) -> None:
    if not 1 <= (rounds := number(request, "rounds")) <= limits.FAST_FORWARD_ROUNDS:
        raise Refusal(f"Fast-forward by 1 to {limits.FAST_FORWARD_ROUNDS} rounds at a time.")
    running.fast_forward(change, contest, rounds)


@gm_action
def automatic(request: HttpRequest, change: Change, contest: Contest) -> None:
    running.set_automatic(change, contest, automatic="off" not in request.POST)


@gm_action
def secrecy(request: HttpRequest, change: Change, contest: Contest) -> None:
    if (chosen := request.POST.get("secrecy")) not in Secrecy.values:
        raise Refusal("A contest is open, veiled or hidden.")
    running.set_secrecy(change, contest, Secrecy(chosen))


@gm_action
def rematch(request: HttpRequest, change: Change, contest: Contest) -> None:
    starting.rematch(change, contest)


@gm_action
def put_away(request: HttpRequest, change: Change, contest: Contest) -> None:
    staging.put_away(change, [contest])


@gm_action
def bring_back(request: HttpRequest, change: Change, contest: Contest) -> None:
    staging.keep_on_stage(change, contest)


@action(Role.GM)
def batch(request: HttpRequest, change: Change) -> None:
    """One tap for a whole list. A contest that has moved on since it was drawn is left alone."""
    drawn = set(request.POST.getlist("round"))
    contests = [each for each in change.on_stage() if f"{each.pk}:{each.turn}" in drawn]
    if "put_away" in request.POST:
        staging.put_away(change, contests)
        return
    roll = running.roll_now if "now" in request.POST else running.gm_commit
    for contest in contests:
        if contest.state.is_open:
            roll(change, contest)
