"""The real settings, with dice that a test can fix and passwords that are quick to check."""

from django.conf import global_settings

from tabletop.settings import *  # noqa: F403
from tabletop.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.rigged"]
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    *global_settings.PASSWORD_HASHERS,
]
