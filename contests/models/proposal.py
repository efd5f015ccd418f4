from django.db import models

from contests import limits

from .character import Character
from .table import Table


class Proposal(models.Model):
    """A contest that a player asks for, until the GM answers."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="proposals")
    character = models.ForeignKey(Character, models.CASCADE, related_name="proposals")
    trait = models.TextField()
    preset = models.CharField(max_length=limits.NAME_LENGTH)
    opponent = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"{self.character} against {self.opponent}"
