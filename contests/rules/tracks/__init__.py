from .base import Standing, Track
from .electorate import Electorate
from .first_to import FirstTo
from .lead import Lead
from .rounds import Rounds
from .shortcuts import Shortcuts

__all__ = ["TRACKS", "Shortcuts", "Standing", "Track"]

TRACKS: dict[str, type[Track]] = {
    Lead.kind: Lead,
    FirstTo.kind: FirstTo,
    Rounds.kind: Rounds,
    Electorate.kind: Electorate,
}
