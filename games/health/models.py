from django.db import models


class Pulse(models.Model):
    """The latest sign of life from one process that runs a worker or beat."""

    process = models.CharField(primary_key=True, max_length=300, help_text="Host and process id.")
    at = models.DateTimeField()
    silences = models.JSONField(
        help_text="For beat and each queue, the seconds since it last worked. Null if it never has."
    )

    def __str__(self) -> str:
        return self.process
