from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import models
from django.utils import timezone

from tenants.business.trades import TRADES
from tenants.models import ChatModel, TenantOwned
from tenants.models.business import between

LONGEST_SCRIPT = 32_000
# Django Q stops a task after an hour.
GIVEN_UP_AFTER = timedelta(minutes=65)


class SavedScenario(TenantOwned):
    """A business's own scenario, which joins every run."""

    name = models.CharField(max_length=150)
    script = models.TextField(
        validators=[MaxLengthValidator(LONGEST_SCRIPT)],
        help_text="What the caller opens with and answers, and how the call should end, in YAML.",
    )
    call = models.ForeignKey(
        "calls.Call", models.CASCADE, null=True, editable=False, related_name="scenarios"
    )
    is_active = models.BooleanField("played in every run", default=True)

    class Meta:
        ordering = ["name"]
        verbose_name = "scenario"

    def __str__(self) -> str:
        return self.name


class Errand(TenantOwned):
    """Work that takes minutes, and so runs in the background."""

    created_at = models.DateTimeField("started", default=timezone.now, editable=False)
    claimed_at = models.DateTimeField(null=True, editable=False)
    finished_at = models.DateTimeField(null=True, editable=False)
    problem = models.TextField(blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def is_running(self) -> bool:
        return not self.finished_at and timezone.now() - self.created_at < GIVEN_UP_AFTER

    def clean(self) -> None:
        since = timezone.now() - GIVEN_UP_AFTER
        rows: models.Manager[Any] = type(self)._default_manager
        others = rows.filter(tenant=self.tenant_id).exclude(pk=self.pk)
        if others.filter(finished_at=None, created_at__gt=since).exists():
            raise ValidationError("One is already running for this business. Wait for it to end.")


class TestRun(Errand):
    __test__ = False

    class Noise(models.IntegerChoices):
        OFFICE = 25, "A quiet room (25 dB below the voice)"
        STREET = 15, "A street (15 dB)"
        SITE = 8, "A work site (8 dB)"

    greeting = models.CharField(
        "greeting to try", max_length=300, blank=True, help_text="Leave empty to use your own."
    )
    chat_model = models.ForeignKey(
        ChatModel,
        models.SET_NULL,
        null=True,
        blank=True,
        verbose_name="chat model to try",
        help_text="Add one under Chat models with “in use” off, and no caller meets it yet.",
    )
    trade = models.CharField(
        max_length=16,
        blank=True,
        choices=[(key, trade.name) for key, trade in TRADES.items()],
        help_text="Whose callers to add. Leave empty to go by your services.",
    )
    spoken = models.BooleanField(
        "speak the callers' lines",
        default=False,
        help_text="In three voices, over a simulated phone line. Takes some minutes.",
    )
    noise = models.PositiveSmallIntegerField(
        "background noise", null=True, blank=True, choices=Noise, help_text="For spoken lines."
    )
    repeats = models.PositiveSmallIntegerField(
        default=1, validators=between(1, 3), help_text="Times to play each scenario, up to 3."
    )
    planned = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Test run {self.pk}"

    def clean(self) -> None:
        super().clean()
        if self.noise and not self.spoken:
            raise ValidationError({"noise": "Noise needs spoken lines."})
        if self.chat_model and self.chat_model.tenant_id != self.tenant_id:
            raise ValidationError({"chat_model": "That model is another business's."})


class ScenarioResult(TenantOwned):
    run = models.ForeignKey(TestRun, models.CASCADE, related_name="results")
    name = models.CharField(max_length=200)
    voice = models.CharField(max_length=100, blank=True)
    disposition = models.CharField(max_length=16, blank=True)
    failures = models.JSONField(default=list)
    passed = models.BooleanField()
    disclosed = models.BooleanField(default=False)
    transcript = models.JSONField(default=list)
    texts = models.JSONField(default=list)
    refusals = models.JSONField(default=list)

    class Meta:
        ordering = ["passed", "id"]

    def __str__(self) -> str:
        return self.name


class Comparison(Errand):
    calls = models.PositiveSmallIntegerField(
        "calls to replay", default=10, validators=between(1, 50), help_text="The latest, up to 50."
    )
    judge = models.ForeignKey(
        ChatModel,
        models.SET_NULL,
        null=True,
        blank=True,
        help_text="Choose your strongest model. Leave empty for the first in use.",
    )
    judged_by = models.CharField(max_length=300, blank=True, editable=False)
    ranking = models.JSONField(default=list, editable=False)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "model comparison"

    def __str__(self) -> str:
        return f"Comparison {self.pk}"

    def clean(self) -> None:
        super().clean()
        if self.judge and self.judge.tenant_id != self.tenant_id:
            raise ValidationError({"judge": "That model is another business's."})


class TranscriptCheck(TenantOwned):
    """What the disclosure assertions found in one finished call. Usually nothing."""

    call = models.OneToOneField("calls.Call", models.CASCADE, related_name="transcript_check")
    checked_at = models.DateTimeField(default=timezone.now)
    findings = models.JSONField(default=list)

    class Meta:
        ordering = ["-checked_at"]
        # The console lists only the checks that found something.
        verbose_name = "disclosure"
        indexes = [models.Index(fields=["tenant", "-checked_at"])]

    def __str__(self) -> str:
        return f"Transcript check {self.pk}"
