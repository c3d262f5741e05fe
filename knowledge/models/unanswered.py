from django.db import models
from django.utils import timezone

from knowledge.models.corpus import Document
from tenants.models.base import TenantOwned


class Unanswered(TenantOwned):
    """A customer's question that the documents did not answer."""

    text = models.TextField("question")
    asked_at = models.DateTimeField(default=timezone.now)
    # The call, thread or chat, as `audit.name_of` gives it. They are erased together.
    source = models.CharField(max_length=100, db_index=True)
    # Once it has been taught, it is kept as one more wording of that answer's question.
    answer = models.ForeignKey(
        Document, models.CASCADE, null=True, blank=True, related_name="wordings"
    )

    class Meta:
        ordering = ["-id"]
        verbose_name = "unanswered question"

    def __str__(self) -> str:
        return f"Question {self.pk}"
