from django.db import models
from django.utils import timezone

from tenants.models.base import TenantOwned

LONGEST = 500


class Lesson(TenantOwned):
    """Words that a business has told Ori how to read."""

    topic = models.CharField(max_length=16)
    text = models.CharField("words", max_length=LONGEST)
    label = models.CharField(max_length=32)
    taught_by = models.CharField(max_length=200, editable=False)
    taught_at = models.DateTimeField("taught", default=timezone.now, editable=False)
    # The turn or text that was corrected, so that the words are erased and expire with it.
    # Named as in the record of changes, since those models belong to higher apps.
    source = models.CharField(max_length=150, blank=True, editable=False)

    class Meta:
        ordering = ["-taught_at", "-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "topic", "text"], name="one_lesson_for_the_same_words"
            )
        ]

    def __str__(self) -> str:
        """Without the words, which would outlast their speaker's erasure in the logs."""
        return f"Lesson {self.pk}"
