"""The Django admin, where a GM keeps the characters of their own tables."""

from contests.models import Character, Contest

from .characters import CharacterAdmin
from .contests import ContestAdmin
from .site import site

site.register(Character, CharacterAdmin)
site.register(Contest, ContestAdmin)

__all__ = ["site"]
