"""A contest from its first round to its last, within its secrecy."""

from dataclasses import dataclass

from contests.models import Contest
from contests.models.cast import Cast, Turn

from .board import Board, board_view
from .rounds import RoundView, round_view
from .sight import Sight
from .viewer import Viewer


@dataclass(frozen=True)
class Recap:
    board: Board
    rounds: list[RoundView]

    def as_text(self) -> str:
        board = self.board
        lines = [f"{board.title}: {' vs '.join(side.name for side in board.sides)}"]
        if board.stakes:
            lines.append(f"At stake: {board.stakes}")
        for played in self.rounds:
            lines.append(f"- {played.heading}: {played.verdict}")
            lines += [f"  - {line}" for line in played.dice_lines()]
        return "\n".join([*lines, f"{board.result} {board.scores}"])


def recap_view(viewer: Viewer, contest: Contest) -> Recap:
    cast = Cast.of(viewer.table)
    sight = Sight.of(contest, cast, is_gm=viewer.is_gm)
    board = board_view(sight, Turn(contest, cast, viewer.table), viewer.table)
    return Recap(board, [round_view(sight, stored) for stored in contest.rounds.all()])
