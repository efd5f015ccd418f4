"""Tables of figures, and whether each target holds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    what: str
    measured: float
    most: float
    unit: str = ""

    @property
    def holds(self):
        return self.measured <= self.most


def columns(rows):
    """Dictionaries with the same keys, as a Markdown table."""
    lines = [list(rows[0]), *([show(cell) for cell in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def verdicts(targets):
    return columns(
        [
            {
                "target": target.what,
                "measured": f"{show(target.measured)} {target.unit}".strip(),
                "at most": f"{target.most:g} {target.unit}".strip(),
                "holds": "yes" if target.holds else "NO",
            }
            for target in targets
        ]
    )


def show(cell):
    if isinstance(cell, float):
        return f"{cell:,.{2 if abs(cell) < 10 else 1 if abs(cell) < 100 else 0}f}"
    return f"{cell:,}" if isinstance(cell, int) else str(cell)
