"""Two servers to compare with. Their pushes have a head and a verdict, as Tabletop's do."""

PUSH_BYTES = 4096
