from django.db import models

from .fields import ValueField


class Lease(models.Model):
    """Who is at a table through one server process. It lapses by itself if the process dies."""

    table_id = models.BigIntegerField()  # No foreign key: presence never waits on a table's lock.
    process = models.CharField(max_length=32)
    people = ValueField[tuple[str, ...]](tuple[str, ...])
    expires = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("table_id", "process"), name="one_lease_per_process"),
        )

    def __str__(self) -> str:
        return f"Table {self.table_id} on {self.process}"
