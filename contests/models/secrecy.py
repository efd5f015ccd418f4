from django.db import models


class Secrecy(models.TextChoices):
    OPEN = "open", "Open: every number shows"
    VEILED = "veiled", "Veiled: NPCs' and hazards' numbers are secret"
    HIDDEN = "hidden", "Hidden: only the GM sees it"
