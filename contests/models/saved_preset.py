from django.db import models

from contests.rules.presets import Preset

from .fields import ValueField
from .table import Table


class SavedPreset(models.Model):
    """A set-up that a table keeps beside the ready-made ones."""

    KEY_PREFIX = "own-"

    table = models.ForeignKey(Table, models.CASCADE, related_name="presets")
    preset = ValueField[Preset](Preset)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.preset.name

    @property
    def key(self) -> str:
        return f"{self.KEY_PREFIX}{self.pk}"
