"""A free roll: a sum of dice and numbers, and what it comes to."""

from collections.abc import Callable
from dataclasses import dataclass

Draw = Callable[[int, int], tuple[int, ...]]

MAX_EXPLOSIONS = 50


@dataclass(frozen=True)
class Dice:
    """Like dice thrown together. `select` is "", "kh", "kl", "dh", "dl" or "m" (the middle)."""

    count: int
    sides: int
    fate: bool = False
    explode: bool = False
    select: str = ""
    selected: int = 0

    def __str__(self) -> str:
        sides = "F" if self.fate else self.sides
        explode = "!" if self.explode else ""
        return f"{self.count}d{sides}{explode}{self.select}{self.selected or ''}"

    def throw(self, draw: Draw) -> list[int]:
        latest = draw(self.sides, self.count)
        if self.fate:
            return [face - 2 for face in latest]
        faces = list(latest)
        for _ in range(MAX_EXPLOSIONS if self.explode else 0):
            if self.sides not in latest:
                break
            latest = draw(self.sides, latest.count(self.sides))
            faces += latest
        return faces

    def kept(self, faces: list[int]) -> set[int]:
        """The positions of the faces that count."""
        rising = sorted(range(len(faces)), key=faces.__getitem__)
        match self.select:
            case "kh":
                return set(rising[-self.selected :])
            case "kl":
                return set(rising[: self.selected])
            case "dh":
                return set(rising[: -self.selected])
            case "dl":
                return set(rising[self.selected :])
            case "m":
                return {rising[len(rising) // 2]}
        return set(rising)

    def show(self, faces: list[int], kept: set[int]) -> str:
        shown = []
        for position, face in enumerate(faces):
            text = f"{face}!" if self.explode and face == self.sides else str(face)
            shown.append(text if position in kept else f"({text})")
        return f"[{', '.join(shown)}]"


@dataclass(frozen=True)
class Term:
    sign: int
    amount: Dice | int


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...]
    label: str

    @property
    def notation(self) -> str:
        signed = (f"{'-' if term.sign < 0 else '+'}{term.amount}" for term in self.terms)
        return "".join(signed).removeprefix("+")


@dataclass(frozen=True)
class FreeRoll:
    total: int
    faces: tuple[int, ...]
    label: str
    notation: str
    working: str


def roll(expression: Expression, draw: Draw) -> FreeRoll:
    """Roll an expression. `draw(sides, count)` gives faces from 1 to `sides`."""
    total = 0
    all_faces: list[int] = []
    steps = []
    for term in expression.terms:
        if isinstance(term.amount, Dice):
            faces = term.amount.throw(draw)
            kept = term.amount.kept(faces)
            value = sum(faces[position] for position in kept)
            shown = term.amount.show(faces, kept)
            all_faces += faces
        else:
            value, shown = term.amount, str(term.amount)
        total += term.sign * value
        steps.append(f"{'-' if term.sign < 0 else '+'} {shown}")
    working = " ".join(steps).removeprefix("+ ")
    return FreeRoll(total, tuple(all_faces), expression.label, expression.notation, working)
