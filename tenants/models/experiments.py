"""A/B experiments: what is compared, who met which variant, and what came of it."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from tenants.models.base import TenantOwned
from tenants.models.business import between


def new_salt() -> str:
    return secrets.token_hex(16)


class Kind(models.TextChoices):
    INSIGHTS = "insights", "The Insights control"
    GREETING = "greeting", "Greetings"
    OUTREACH = "outreach", "Outreach styles"


class Metric(models.TextChoices):
    VIEWED = "viewed", "Read a summary"
    OPENED = "opened", "Opened Insights"
    ASKED = "asked", "Asked in Insights"
    STAYED = "stayed", "Spoke after the greeting"
    REPLIED = "replied", "Replied"
    BOOKED = "booked", "Booked"


class Experiment(TenantOwned):
    name = models.CharField(max_length=100)
    kind = models.CharField("compares", max_length=16, choices=Kind)
    metric = models.CharField(
        "judged by",
        max_length=16,
        choices=Metric,
        help_text="Chosen beforehand, as one of several outcomes will often differ by chance.",
    )
    sample = models.PositiveIntegerField(
        "people for each variant",
        default=200,
        validators=between(30, 100_000),
        help_text="There is no verdict before this many. 200 can tell 30% from 45%, and 1,400 "
        "can tell it from 35%.",
    )
    salt = models.CharField(max_length=32, default=new_salt, editable=False)
    started_at = models.DateTimeField(null=True, editable=False)
    stopped_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "kind"],
                condition=Q(started_at__isnull=False, stopped_at=None),
                name="one_running_experiment_of_a_kind",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_running(self) -> bool:
        return self.started_at is not None and self.stopped_at is None


class Variant(TenantOwned):
    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="variants")
    value = models.CharField("variant", max_length=300)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.value


class Exposure(TenantOwned):
    """The first time that one person met an experiment."""

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="exposures")
    variant = models.ForeignKey(Variant, models.CASCADE, related_name="exposures")
    subject = models.CharField(max_length=32, help_text="A pseudonym.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["subject", "experiment"], name="one_exposure_a_person")
        ]

    def __str__(self) -> str:
        return self.subject


class Outcome(TenantOwned):
    exposure = models.ForeignKey(Exposure, models.CASCADE, related_name="outcomes")
    metric = models.CharField(max_length=16, choices=Metric)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["exposure", "metric"], name="one_outcome_of_a_kind")
        ]

    def __str__(self) -> str:
        return self.get_metric_display()
