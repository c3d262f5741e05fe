from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from knowledge.models import Collection
from knowledge.models.privacy import SHARED, Ownable


class Paper(Ownable):
    """One version of a draft. Only its text is kept, and never the file that it came in."""

    class Stage(models.TextChoices):
        CLAIMS = "claims", "Finding the claims"
        VERDICTS = "verdicts", "Checking the claims"
        ARGUMENTS = "arguments", "Reconstructing the arguments"
        OBJECTIONS = "objections", "Looking for objections"
        DONE = "done", "Finished"
        FAILED = "failed", "Stopped"

    id = models.UUIDField(primary_key=True, default=uuid4)
    owner = models.CharField(max_length=100, db_index=True)
    # The versions of one draft share it.
    series = models.UUIDField(default=uuid4)
    version = models.PositiveSmallIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)

    title = models.TextField()
    text = models.TextField()
    note = models.TextField(blank=True, help_text="How reading it fell short, if it did.")

    # Unconstrained, since whoever deletes a collection cannot see the papers that used it.
    collection = models.ForeignKey(
        Collection, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    collection_name = models.CharField(max_length=100, blank=True)
    uses_own_sources = models.BooleanField(default=False)

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.CLAIMS)
    problem = models.TextField(blank=True)
    # Steps begun since one was last finished.
    attempts = models.PositiveSmallIntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["series", "version"], name="one_paper_per_version"),
            models.CheckConstraint(condition=~models.Q(owner=SHARED), name="paper_has_an_owner"),
        ]

    def __str__(self) -> str:
        return f"Paper {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("referee:report", args=[self.tenant.slug, self.pk])

    @property
    def is_under_way(self) -> bool:
        return self.stage not in AT_REST

    @property
    def versions(self) -> models.QuerySet["Paper"]:
        return Paper.objects.filter(series=self.series).order_by("version")

    @property
    def previous(self) -> "Paper | None":
        return self.versions.filter(version__lt=self.version).last()

    @property
    def checked_against(self) -> str:
        own = "your own sources" if self.uses_own_sources else ""
        return " and ".join(filter(None, [self.collection_name, own]))


AT_REST = [Paper.Stage.DONE, Paper.Stage.FAILED]
