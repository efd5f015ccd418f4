from django.db import models

from contests import limits

from .table import Table


class Seat(models.Model):
    """One person at one table, known by a key that their browser keeps in a cookie."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    key_hash = models.CharField(max_length=64, blank=True)  # Blank while no browser holds it.
    moves = models.PositiveIntegerField(default=0)  # Signed into a move link, to spend it.

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(
                fields=("table", "key_hash"),
                condition=~models.Q(key_hash=""),
                name="one_seat_per_browser",
            ),
        )

    def __str__(self) -> str:
        return self.name


class Claim(models.Model):
    """A browser's "that's me" on a seat, until the GM answers."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    key_hash = models.CharField(max_length=64)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Claim {self.number}"

    @property
    def number(self) -> str:
        """Shown to both the claimant and the GM, who can then tell two claims apart."""
        return f"{int(self.key_hash[:8], 16) % 10_000:04}"
