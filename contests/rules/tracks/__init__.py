from .base import Standing, Track
from .electorate import Electorate
from .first_to import FirstTo
from .lead import Lead
from .rounds import Rounds

__all__ = ["TRACKS", "Standing", "Track"]

TRACKS: dict[str, type[Track]] = {
    Lead.kind: Lead,
    FirstTo.kind: FirstTo,
    Rounds.kind: Rounds,
    Electorate.kind: Electorate,
}
