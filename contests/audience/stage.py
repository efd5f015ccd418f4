"""The contests on a table's screens, each with the controls of whoever is looking."""

from dataclasses import dataclass

from contests.models import Contest, Table
from contests.models.cast import Cast, Turn

from .board import Board, board_view
from .controls import Controls, controls_view
from .desk import Desk, desk_view
from .sight import Sight, visible_on_stage
from .viewer import Viewer


@dataclass(frozen=True)
class Scene:
    board: Board
    desk: Desk | None = None
    controls: Controls | None = None


def scene_view(viewer: Viewer, contest: Contest, cast: Cast) -> Scene:
    table = viewer.table
    if viewer.is_gm:
        return gm_scene(table, contest, cast)
    sight, turn = Sight.of(contest, cast, is_gm=False), Turn(contest, cast, table)
    controls = controls_view(sight, turn, table, viewer.seat.pk) if viewer.seat else None
    return Scene(board_view(sight, turn, table), controls=controls)


def gm_scene(table: Table, contest: Contest, cast: Cast) -> Scene:
    sight, turn = Sight.of(contest, cast, is_gm=True), Turn(contest, cast, table)
    return Scene(board_view(sight, turn, table), desk=desk_view(sight, turn, table))


def stage_view(viewer: Viewer, cast: Cast) -> list[list[Scene]]:
    """The newest first. Contests that one set-up started are grouped, in their own order."""
    contests = visible_on_stage(viewer.table.pk, is_gm=viewer.is_gm)
    groups: dict[str | int, list[Scene]] = {}
    for contest in sorted(contests, key=lambda contest: contest.pk):
        scene = scene_view(viewer, contest, cast)
        groups.setdefault(scene.board.batch or contest.pk, []).append(scene)
    return list(reversed(groups.values()))
