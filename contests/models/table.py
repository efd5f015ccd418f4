from django.conf import settings
from django.db import models
from django.urls import reverse

from contests import limits
from contests.rules.recipes import Recipe
from contests.rules.systems import SYSTEMS

from .codes import new_code
from .fields import ValueField
from .secrecy import Secrecy


def system_choices() -> list[tuple[str, str]]:
    return [(key, system.name) for key, system in SYSTEMS.items()]


class Table(models.Model):
    """One group's shared game, for a whole campaign."""

    name = models.CharField(max_length=limits.NAME_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="own_tables")
    gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="tables")  # Owner too.
    join_code = models.CharField(max_length=32, unique=True, default=new_code)
    screen_code = models.CharField(max_length=32, unique=True, default=new_code)
    version = models.PositiveBigIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)
    archived = models.BooleanField(default=False)

    locked = models.BooleanField("locked to newcomers", default=False)
    players_see_odds = models.BooleanField(
        "players see the odds", default=True, help_text="They never do in a veiled contest."
    )
    own_dice = models.BooleanField(
        "players may type in their own dice",
        default=False,
        help_text="They are asked for them once every stance is locked.",
    )
    players_edit_sheets = models.BooleanField(
        "players may create and edit their own sheets",
        default=False,
        help_text="The log shows each change.",
    )
    secrecy = models.CharField(
        "new contests are", max_length=10, choices=Secrecy, default=Secrecy.OPEN
    )
    system = models.CharField(
        "usual dice system",
        max_length=30,
        choices=system_choices,
        default="middle_die",
        help_text="For a roll made straight from a sheet.",
    )
    # By preset, the recipe that the GM last picked where the preset names none.
    recipes = ValueField[dict[str, Recipe]](dict[str, Recipe], default=dict, blank=True)

    class Meta:
        ordering = ("name", "id")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])
