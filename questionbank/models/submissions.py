from django.db import models


class Submission(models.Model):
    """The last form that was sent from one showing of a page, so that sending it again does nothing new."""

    page = models.CharField(max_length=64, primary_key=True)  # a digest of the person and the page's token
    sent = models.CharField(max_length=64)  # a digest of the address and the fields
    reply = models.BinaryField(null=True)  # null while the first sending is at work
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"A form sent at {self.at}"
