"""Undoing and correcting the last round."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from contests.models import Contest, LogEntry, Round
from contests.models.values import Entry, Offer
from contests.rules import play
from contests.rules.contest import State
from contests.rules.lineup import Lineup, Modifier
from contests.rules.systems import Roll

from .adjusting import check_ratings, modified
from .change import Change, Refusal
from .lineups import with_party
from .settling import open_next_round, ratings_of, report_end, score, settle
from .staging import keep_on_stage

Placed = tuple[int, int | None, Modifier]  # A modifier, after its side and its member.


@dataclass(frozen=True)
class Correction:
    rolls: dict[int, Roll] = field(default_factory=dict)
    hazard_dice: tuple[int, ...] = ()
    difficulty: int | None = None
    added: tuple[Placed, ...] = ()
    removed: tuple[Placed, ...] = ()
    caption: str | None = None


def undo(change: Change, contest: Contest) -> None:
    """Go back to the moment before the last round's dice, with nobody in."""
    undone = _last_round(contest)
    _strike(change, contest, undone)
    contest.last_round = contest.rounds.filter(number=undone.number - 1).first()
    contest.lineup, contest.withdrawn, contest.offers = (
        undone.lineup,
        undone.withdrawn,
        undone.offers,
    )
    contest.ended_early = False
    contest.move_to(undone.before)
    open_next_round(contest, undone.caption)
    text = f"{change.viewer.name} undoes round {undone.number}, and all that came after it."
    change.report(contest, text, kind=LogEntry.Kind.MEND)
    settle(change, contest)


def correct(change: Change, contest: Contest, correction: Correction) -> None:
    """Score the last round again. What the GM has done since stays, where it still can."""
    old = _last_round(contest)
    new = _corrected(old, correction, change.viewer.name)
    if _facts(new) == _facts(old):
        raise Refusal("Nothing was changed, so there is nothing to correct.")
    later = _Later(contest, old)
    _strike(change, contest, old, kinds=[LogEntry.Kind.ROUND])
    text = f"{change.viewer.name} corrects round {old.number}. It is scored again."
    change.report(contest, text, kind=LogEntry.Kind.MEND)
    score(change, contest, new)
    later.restore(contest, correction)
    if later.state.winner != contest.state.winner and not later.state.is_open:
        change.report(contest, "The earlier result no longer stands.", kind=LogEntry.Kind.MEND)
    if (later.state.status, later.state.winner) != (contest.state.status, contest.state.winner):
        report_end(change, contest)
    settle(change, contest)


class _Later:
    """What the GM did between a round and its correction."""

    def __init__(self, contest: Contest, old: Round) -> None:
        self.state: State = contest.state
        self.lineup = contest.lineup
        self.withdrawn = contest.withdrawn
        self.ended_early = contest.ended_early
        self.caption = contest.open_round.caption
        self.answers = [offer for offer in contest.offers if offer.answered]
        changed = contest.state.difficulty != old.before.difficulty
        self.difficulty = contest.state.difficulty if changed else None

    def restore(self, contest: Contest, correction: Correction) -> None:
        lasting = [placed for placed in correction.added if not placed[2].once]
        added = [placed for placed in lasting if not _has(self.lineup, placed)]
        removed = [placed for placed in correction.removed if not placed[2].once]
        withdrawn = list(self.withdrawn)
        for answer in self.answers:
            if (asked := Offer(answer.side, answer.mishap, answer.round)) in contest.offers:
                contest.offers = tuple(answer if each == asked else each for each in contest.offers)
            elif answer.malus:
                removed.append((answer.side, None, answer.malus))
            elif answer.put_out and answer.side in withdrawn:
                withdrawn.remove(answer.side)
        contest.lineup = _edited(self.lineup, added, removed)
        contest.open_round.caption = self.caption
        state = play.rerate(contest.state, ratings_of(contest.lineup), self.difficulty)
        for side in withdrawn:
            if state.is_open and side in state.still_in:
                state = play.withdraw(contest.setup, state, side)
                contest.withdrawn = (*contest.withdrawn, side)
        if self.ended_early and state.is_open and self.state.winner in (None, *state.still_in):
            state, contest.ended_early = play.end_early(state, self.state.winner), True
        contest.move_to(state)


def _corrected(old: Round, correction: Correction, by: str) -> Round:
    def entry_of(side: int, entry: Entry | None) -> Entry | None:
        roll = correction.rolls.get(side)
        if entry is None or roll is None:
            return entry
        if sorted(roll.dice) == sorted(entry.roll.dice):
            return replace(entry, roll=replace(roll, dice=entry.roll.dice))
        return replace(entry, roll=roll, typed_by=by if roll.dice else "")

    lineup = _edited(old.lineup, correction.added, correction.removed)
    retyped = sorted(correction.hazard_dice or old.hazard_dice) != sorted(old.hazard_dice)
    return Round(
        contest=old.contest,
        number=old.number,
        caption=old.caption if correction.caption is None else correction.caption,
        entries=tuple(entry_of(side, entry) for side, entry in enumerate(old.entries)),
        hazard_dice=correction.hazard_dice if retyped else old.hazard_dice,
        hazard_typed_by=by if retyped else old.hazard_typed_by,
        before=play.rerate(old.before, ratings_of(lineup), correction.difficulty),
        lineup=lineup,
        withdrawn=old.withdrawn,
        offers=old.offers,
    )


def _facts(played: Round) -> tuple[object, ...]:
    return played.entries, played.hazard_dice, played.before, played.lineup, played.caption


def _edited(lineup: Lineup, added: Iterable[Placed], removed: Iterable[Placed]) -> Lineup:
    for side, member, modifier in removed:
        if _has(lineup, (side, member, modifier)):
            lineup = with_party(lineup, side, lineup[side].without_modifier(modifier, member))
    for side, member, modifier in added:
        lineup = with_party(lineup, side, modified(lineup[side], modifier, member))
    check_ratings(lineup)
    return lineup


def _has(lineup: Lineup, placed: Placed) -> bool:
    side, member, modifier = placed
    return (member, modifier) in lineup[side].all_modifiers()


def _last_round(contest: Contest) -> Round:
    if contest.last_round is None:
        raise Refusal("No round has been played yet.")
    return contest.last_round


def _strike(
    change: Change,
    contest: Contest,
    played: Round,
    kinds: Iterable[str] = (LogEntry.Kind.ROUND, LogEntry.Kind.EVENT),
) -> None:
    """Take a round away. The log keeps its dice, struck through."""
    entries = contest.log.filter(played__gte=played.number, kind__in=kinds, undone_by="")
    entries.update(undone_by=change.viewer.name)
    Round.objects.filter(pk=played.pk).delete()
    keep_on_stage(change, contest)
    change.redraw()
