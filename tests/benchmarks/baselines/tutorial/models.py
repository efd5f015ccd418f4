from django.db import models


class Table(models.Model):
    version = models.IntegerField(default=0)

    def __str__(self):
        return f"Table {self.pk}"


class Player(models.Model):
    table = models.ForeignKey(Table, models.CASCADE)
    name = models.CharField(max_length=60)
    score = models.IntegerField(default=0)

    def __str__(self):
        return self.name


class Roll(models.Model):
    player = models.ForeignKey(Player, models.CASCADE)
    face = models.IntegerField()

    def __str__(self):
        return str(self.face)
