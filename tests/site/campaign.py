"""A little of everything, for tests that move a database."""

from django.contrib.auth.models import User


def play():
    User.objects.create_superuser("gm")
