"""Whom a business hopes to win, and what each campaign says to them."""

from enum import StrEnum

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from tenants.models.base import TenantOwned
from tenants.models.business import between
from tenants.models.fields import PhoneField


class Style(StrEnum):
    DIRECT = "direct"
    CURIOUS = "curious"
    WARM = "warm"


TEMPLATES = {
    Style.DIRECT: "Hi {name}, I saw {fact}. {offer} Worth a quick call?",
    Style.CURIOUS: "Hi {name}, I noticed {fact}. Room for more work? {offer} Open to a call?",
    Style.WARM: "Hi {name}, it's great to see {fact}. {offer} Would you like to chat on a call?",
}


class Prospect(TenantOwned):
    """Consent, opt-outs and line types belong to the number, and outlive this row."""

    number = PhoneField()
    name = models.CharField("contact", max_length=100, blank=True)
    business = models.CharField("company", max_length=200, blank=True)
    trade = models.CharField(max_length=100, blank=True)
    city = models.CharField(max_length=100, blank=True)
    website = models.CharField(max_length=200, blank=True)
    about = models.TextField(
        blank=True, max_length=2000, help_text="What they say about themselves."
    )
    rating = models.DecimalField(
        max_digits=3,
        decimal_places=2,
        null=True,
        blank=True,
        validators=between(0, 5),
        help_text="Out of 5. One under 4 is never mentioned.",
    )
    reviews = models.PositiveIntegerField(null=True, blank=True)
    source = models.CharField(max_length=300, blank=True, editable=False)
    place_id = models.TextField("Google place id", blank=True, editable=False)
    added_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["business", "name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "number"],
                name="one_prospect_per_number",
                violation_error_message="There is already a prospect with that number.",
            )
        ]

    def __str__(self) -> str:
        return self.business or self.name or self.number


class PlaceSearch(TenantOwned):
    query = models.CharField(
        "search for", max_length=200, help_text="A trade and a place, such as roofers in Hamilton."
    )
    is_relevant = models.BooleanField(
        "what I offer bears on their work",
        default=False,
        help_text="Only then does a number on their own site imply consent, and only in Canada.",
    )
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, editable=False)
    problem = models.TextField(blank=True, editable=False)
    # What came of each place, by its id.
    results = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["-started_at"]
        verbose_name = "Google Places search"
        verbose_name_plural = "Google Places searches"

    def __str__(self) -> str:
        return self.query


class Campaign(TenantOwned):
    name = models.CharField(max_length=100)
    offer = models.CharField(max_length=160, help_text="One sentence on what you do for them.")
    facts = models.ForeignKey(
        "knowledge.Collection",
        models.SET_NULL,
        null=True,
        blank=True,
        help_text="Prospects may be told anything in it. What it does not answer goes to a person.",
    )
    keywords = ArrayField(
        models.CharField(max_length=100),
        verbose_name="always fetch a person for",
        default=list,
        blank=True,
        help_text="Words or phrases, besides legal matters, complaints, billing and haggling.",
    )
    direct = models.TextField(default=TEMPLATES[Style.DIRECT], max_length=300)
    curious = models.TextField(default=TEMPLATES[Style.CURIOUS], max_length=300)
    warm = models.TextField(default=TEMPLATES[Style.WARM], max_length=300)
    per_hour = models.PositiveSmallIntegerField(
        "texts an hour", default=12, validators=between(1, 60), help_text="Evenly spaced."
    )
    per_day = models.PositiveSmallIntegerField(
        "texts a day", default=50, validators=[MinValueValidator(1)]
    )
    is_paused = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def templates(self) -> dict[Style, str]:
        return {style: getattr(self, style) for style in Style}

    @property
    def key(self) -> str:
        """How the key of each of its texts begins."""
        return f"campaign:{self.pk}:"


class FollowUp(TenantOwned):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="follow_ups")
    after_days = models.PositiveSmallIntegerField(
        "days after the text before", default=3, validators=between(1, 90)
    )
    template = models.TextField("text", max_length=300)

    class Meta:
        ordering = ["pk"]
        verbose_name = "follow-up"

    def __str__(self) -> str:
        return f"After {self.after_days} days"


class Pitch(TenantOwned):
    """One campaign's texts to one prospect. They never change: a new draft is a new row."""

    class Stage(models.TextChoices):
        DRAFTING = "drafting"
        UNWRITTEN = "unwritten", "No usable draft"
        READY = "ready", "To approve"
        APPROVED = "approved"
        CONTACTED = "contacted"
        NO_REPLY = "no_reply", "No reply"
        STOPPED = "stopped"
        REPLIED = "replied"
        INTERESTED = "interested"
        OBJECTION = "objection"
        NOT_NOW = "not_now", "Not now"
        OPTED_OUT = "opted_out", "Opted out"
        BOOKED = "booked", "Call booked"

    UNSENT = (Stage.DRAFTING, Stage.UNWRITTEN, Stage.READY, Stage.APPROVED)
    RUNNING = (Stage.APPROVED, Stage.CONTACTED)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pitches")
    prospect = models.ForeignKey(Prospect, models.CASCADE, related_name="pitches")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.DRAFTING.value)
    note = models.TextField(blank=True)

    hook = models.JSONField(default=dict)
    # Each drafter's text, with its checks, scores and reasons.
    drafts = models.JSONField(default=list)
    opener = models.TextField(blank=True)
    # Pairs of days to wait and text.
    follow_ups = models.JSONField(default=list)
    approved_by = models.ForeignKey("tenants.User", models.SET_NULL, null=True, related_name="+")
    approved_at = models.DateTimeField(null=True)

    texts_queued = models.PositiveSmallIntegerField(default=0)
    last_text = models.ForeignKey("outreach.Message", models.SET_NULL, null=True, related_name="+")
    contacted_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "pitches"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "prospect"], name="one_pitch_per_prospect")
        ]
        indexes = [models.Index(fields=["stage", "due_at"])]

    def __str__(self) -> str:
        return f"{self.campaign}: {self.prospect}"
