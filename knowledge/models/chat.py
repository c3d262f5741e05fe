from django.db import models

from knowledge.models.corpus import Collection
from tenants.models.base import TenantOwned


class Invitation(TenantOwned):
    """One person's way in to a collection's chat page."""

    name = models.CharField("for", max_length=200, help_text="A name or an email address.")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="invitations")
    cap = models.PositiveIntegerField(
        "questions allowed", default=100, help_text="In all. Raise it to let them go on."
    )
    last_day = models.DateField(null=True, blank=True, help_text="Blank means that it never ends.")
    is_active = models.BooleanField("active", default=True, help_text="Untick to withdraw it.")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Tally(TenantOwned):
    """How much of a cap is used. Apart from invitations, where a count would unmask the log."""

    pseudonym = models.CharField(max_length=16, unique=True)
    asked = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.pseudonym


class Question(TenantOwned):
    """A line of the log. It holds copies of its passages, which outlast changes to them."""

    class Rating(models.IntegerChoices):
        GOOD = 1
        POOR = -1

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="questions")
    pseudonym = models.CharField("reader", max_length=16)
    conversation = models.UUIDField()
    asked_at = models.DateTimeField(auto_now_add=True)
    text = models.TextField("question")
    # A knowledge.answering.records.Reply, once there is one.
    reply = models.JSONField(null=True, blank=True)
    retrieved = models.JSONField(default=list, blank=True)
    refused = models.BooleanField(default=False)
    answer_rating = models.SmallIntegerField(choices=Rating, null=True, blank=True)
    sources_rating = models.SmallIntegerField(choices=Rating, null=True, blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["pseudonym", "conversation"], name="question_by_reader")]

    def __str__(self) -> str:
        return self.text[:80]
