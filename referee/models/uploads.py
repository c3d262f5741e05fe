from django.db import models

from knowledge.models import Collection, Document
from knowledge.models.privacy import Ownable

ORIGIN = "own:"


class Upload(Ownable):
    """One of an author's own sources. Its bytes are kept here, and only until they are read."""

    class Status(models.TextChoices):
        WAITING = "waiting", "Reading"
        READ = "read", "Indexing"
        READY = "ready", "Ready"
        FAILED = "failed", "Could not be read"

    owner_column = "collection"

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="uploads")
    name = models.TextField()
    digest = models.CharField(max_length=64)
    content = models.BinaryField(default=bytes)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    note = models.TextField(blank=True, help_text="Why reading it failed, or how it fell short.")
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["collection", "digest"], name="one_upload_per_file")
        ]

    def __str__(self) -> str:
        return f"Upload {self.pk}"

    @property
    def origin(self) -> str:
        """What its documents have as their `origin`."""
        return f"{ORIGIN}{self.pk}"

    @property
    def is_under_way(self) -> bool:
        return self.status in UNFINISHED

    @staticmethod
    def id_behind(document: Document) -> int | None:
        is_own = document.origin.startswith(ORIGIN)
        return int(document.origin.removeprefix(ORIGIN)) if is_own else None


UNFINISHED = [Upload.Status.WAITING, Upload.Status.READ]
