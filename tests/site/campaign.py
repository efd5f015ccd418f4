from django.contrib.auth.models import User


def play():
    User.objects.create_superuser("gm")
