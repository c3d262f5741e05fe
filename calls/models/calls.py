import uuid

from django.db import models
from django.utils import timezone

from calls.models.loads import Load, Negotiation
from calls.negotiation.outcomes import OUTCOMES
from ori.dialogue.outcomes import Disposition
from tenants.models import TenantOwned

DISPOSITIONS = {each.value: each.title() for each in Disposition} | OUTCOMES
# However the call ended, whatever Ori promised to pass on waits for a person.
LEFT_A_MESSAGE = (
    models.Q(disposition="message")
    | ~models.Q(voicemail="")
    | models.Q(result__has_key="needs_follow_up")
)


class Call(TenantOwned):
    class Channel(models.TextChoices):
        PHONE = "phone"
        BROWSER = "browser"
        TYPED = "typed"
        SIMULATED = "simulated"

    class Stage(models.TextChoices):
        """Who has the caller."""

        ORI = "ori", "With Ori"
        RINGING = "ringing", "Ringing a person"
        PERSON = "person", "With a person"
        VOICEMAIL = "voicemail", "Voicemail"

    class Trouble(models.TextChoices):
        """Why Ori could not take the call, or finish it."""

        NO_WORKER = "no_worker", "No voice worker was free"
        LINE_LOST = "line_lost", "Ori failed during the call"
        REPEAT_CALLER = "repeat_caller", "This number has called too often"
        OVER_BUDGET = "over_budget", "The day's budget is spent"
        OUTAGE = "outage", "Ori was out of reach, and found this call in Twilio's log"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    channel = models.CharField(max_length=16, choices=Channel)
    carrier_sid = models.CharField(max_length=64, blank=True)
    caller_number = models.CharField(max_length=16, blank=True, help_text="Empty when withheld.")
    dialled_number = models.CharField(max_length=16, blank=True)
    forwarded_from = models.CharField(max_length=16, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    # A call about a load is a freight negotiation. Any other is the receptionist's.
    load = models.ForeignKey(Load, models.CASCADE, null=True, blank=True, related_name="calls")
    negotiation = models.ForeignKey(
        Negotiation, models.CASCADE, null=True, blank=True, related_name="calls"
    )
    outbound = models.BooleanField(default=False, help_text="Ori rang the caller's number.")
    machine_answered = models.BooleanField(default=False)

    disposition = models.CharField(max_length=16, blank=True, choices=list(DISPOSITIONS.items()))
    result = models.JSONField(default=dict, blank=True, help_text="What the call has collected.")
    state = models.JSONField(default=dict, editable=False)
    # What the caller has said yes to, until the diary has answered.
    agreed = models.JSONField(null=True, blank=True, editable=False)
    agreed_at = models.DateTimeField(null=True, blank=True, editable=False)

    cost = models.DecimalField(
        max_digits=10, decimal_places=5, null=True, blank=True, help_text="US dollars, at its end."
    )

    is_test = models.BooleanField(
        "test", default=False, db_default=False, help_text="It books nothing and rings nobody."
    )
    lying_model = models.BooleanField(
        default=False, help_text="A demonstration: a scripted model tries to get past the gate."
    )

    stage = models.CharField(max_length=16, choices=Stage, default=Stage.ORI)
    trouble = models.CharField(max_length=16, choices=Trouble, blank=True)
    transfer_to = models.CharField(max_length=16, blank=True)
    briefing = models.TextField(blank=True, help_text="What the person who was rung was told.")
    recording = models.FileField(upload_to="recordings/%Y/%m", blank=True)
    voicemail = models.FileField(upload_to="voicemail/%Y/%m", blank=True)
    voicemail_sid = models.CharField(max_length=64, blank=True, editable=False)
    reservation = models.OneToOneField(
        "tenants.Reservation", models.SET_NULL, null=True, blank=True, editable=False
    )
    # When a person dealt with the message or the lead that it left.
    followed_up_at = models.DateTimeField(null=True, blank=True, editable=False)
    # What each of the carrier's webhooks was answered, so that a repeat gets the same answer.
    instructions = models.JSONField(default=dict, editable=False)
    # Whoever has the call keeps moving this on. Once it passes, the call is taken for dead.
    expires_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        ordering = ["-started_at"]
        indexes = [
            models.Index(fields=["tenant", "-started_at"]),
            models.Index(fields=["tenant", "caller_number", "started_at"]),
            models.Index(
                fields=["expires_at"], condition=models.Q(ended_at=None), name="open_calls"
            ),
            models.Index(fields=["-started_at"], name="newest_calls"),
            models.Index(
                fields=["agreed_at"], condition=~models.Q(agreed_at=None), name="yeses_waiting"
            ),
            models.Index(
                fields=["tenant", "-started_at"],
                condition=models.Q(followed_up_at=None) & LEFT_A_MESSAGE,
                name="messages_waiting",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "carrier_sid"],
                condition=~models.Q(carrier_sid=""),
                name="one_call_for_a_carrier_sid",
            )
        ]

    def __str__(self) -> str:
        if self.is_freight and not self.caller_number:
            return "Freight call in the studio"
        direction = "to" if self.outbound else "from"
        return f"Call {direction} {self.caller_number or 'a withheld number'}"

    @property
    def is_freight(self) -> bool:
        return self.load_id is not None

    def may_ring(self, number: str) -> bool:
        """False for a line that forwards to Ori, as set up or as the carrier reported it."""
        return bool(number) and number != self.forwarded_from and not self.tenant.loops_back(number)


class Turn(TenantOwned):
    """One step of a call's dialogue: what happened, the rule that fired and what Ori said."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="turns")
    at = models.DateTimeField()
    event = models.JSONField(help_text="The dialogue's input, from which the call replays.")
    rule = models.CharField(max_length=64)
    heard = models.TextField(blank=True)
    said = models.TextField(blank=True)
    asking = models.CharField(max_length=16, blank=True)
    refusals = models.JSONField(default=list, blank=True, help_text="Lines the gate stopped.")
    interrupted = models.BooleanField(default=False)
    latency_ms = models.PositiveIntegerField(null=True, blank=True)
    stage_ms = models.JSONField(default=dict, blank=True, help_text="Where that time went.")

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["at"], condition=~models.Q(refusals=[]), name="refused_turns")
        ]

    def __str__(self) -> str:
        return self.rule


class Emergency(TenantOwned):
    """A dangerous or urgent call, which rings the on-call list until someone acknowledges it."""

    call = models.OneToOneField(Call, models.CASCADE, related_name="emergency")
    summary = models.TextField()
    raised_at = models.DateTimeField()
    acknowledged_at = models.DateTimeField(null=True, blank=True)
    acknowledged_by = models.CharField(max_length=150, blank=True)
    rings = models.PositiveSmallIntegerField("on-call rings", default=0)
    next_ring_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["-raised_at"]
        verbose_name_plural = "emergencies"

    def __str__(self) -> str:
        return self.summary
