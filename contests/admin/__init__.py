from contests.models import Character

from .characters import CharacterAdmin
from .site import site

site.register(Character, CharacterAdmin)

__all__ = ["site"]
