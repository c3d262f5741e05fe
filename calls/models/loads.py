import secrets
from datetime import time
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from calls.negotiation.ladder import LadderError, from_figures
from calls.negotiation.outcomes import OUTCOMES
from calls.negotiation.rupees import FEWEST_RUPEES, MOST_RUPEES, MOST_TONNES
from tenants.models import TenantOwned
from tenants.models.business import between
from tenants.models.fields import EncryptedTextField, PhoneField

RUPEES = between(FEWEST_RUPEES, MOST_RUPEES)
# TRAI's default band for commercial calls.
EARLIEST, LATEST = time(10), time(21)


class Transporter(TenantOwned):
    name = models.CharField(max_length=100)
    phone = PhoneField()
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "phone"],
                name="one_transporter_per_number",
                violation_error_message="Another transporter has this number.",
            )
        ]

    def __str__(self) -> str:
        return self.name


class OnLane(TenantOwned):
    origin = models.CharField("from", max_length=60)
    destination = models.CharField("to", max_length=60)
    truck = models.CharField(max_length=60, help_text="Such as “32 ft container”.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.origin} to {self.destination}"


class Load(OnLane):
    tonnes = models.DecimalField(
        "weight (tonnes)",
        max_digits=5,
        decimal_places=2,
        validators=[MinValueValidator(Decimal("0.1")), MaxValueValidator(MOST_TONNES)],
    )
    goods = models.CharField(max_length=100)
    loading_on = models.DateField("loading date")
    payment = models.CharField(
        max_length=200, blank=True, help_text="Said as written when a transporter asks."
    )
    reference = models.CharField(max_length=60, blank=True, help_text="Yours. It is never spoken.")

    anchor = models.PositiveIntegerField(
        null=True, blank=True, validators=RUPEES, help_text="Ori's first offer."
    )
    concession = models.PositiveIntegerField(
        null=True, blank=True, validators=RUPEES, help_text="Its second and last offer."
    )
    ceiling = models.PositiveIntegerField(
        null=True, blank=True, validators=RUPEES, help_text="The most it accepts. Never spoken."
    )

    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # From here on the facts and the ladder are fixed, so that every quote is for the same thing.
    fixed_at = models.DateTimeField(null=True, editable=False)
    closed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["-created_at", "-id"]

    def clean(self) -> None:
        if self.ceiling:
            try:
                from_figures(ceiling=self.ceiling, anchor=self.anchor, concession=self.concession)
            except LadderError as error:
                raise ValidationError({"ceiling": str(error)}) from error
        elif self.anchor or self.concession:
            raise ValidationError({"ceiling": "Enter a ceiling too, or leave all three empty."})


class Negotiation(TenantOwned):
    """One transporter's part in a load's round, over however many calls it takes."""

    load = models.ForeignKey(Load, models.CASCADE, related_name="negotiations")
    transporter = models.ForeignKey(Transporter, models.RESTRICT, related_name="negotiations")

    in_round = models.BooleanField(default=False, help_text="Whether Ori may ring them.")
    attempts = models.PositiveSmallIntegerField(default=0)
    next_call_at = models.DateTimeField(null=True, blank=True, db_index=True)
    note = models.CharField(max_length=300, blank=True, help_text="What keeps Ori from ringing.")

    outcome = models.CharField(max_length=16, blank=True, choices=list(OUTCOMES.items()))
    per_trip = models.PositiveBigIntegerField(null=True, blank=True)
    per_ton = models.PositiveBigIntegerField(null=True, blank=True)
    confirmed = models.BooleanField(default=False, help_text="Read back and agreed to.")
    total = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="With tolls and GST, once both are confirmed."
    )
    terms = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["load", "transporter"], name="one_negotiation_each")
        ]

    def __str__(self) -> str:
        return f"{self.transporter} on {self.load}"


class Award(TenantOwned):
    load = models.OneToOneField(Load, models.CASCADE, related_name="award")
    transporter = models.ForeignKey(Transporter, models.RESTRICT, related_name="awards")
    rupees = models.PositiveIntegerField(validators=RUPEES)
    extras = models.PositiveIntegerField(default=0, help_text="Confirmed tolls and GST on top.")
    awarded_at = models.DateTimeField()
    awarded_by = models.CharField(max_length=150)

    def __str__(self) -> str:
        return f"{self.load} awarded to {self.transporter}"


class PastRate(OnLane):
    """What a trip on a lane has cost."""

    rupees = models.PositiveIntegerField("rate for the trip (₹)", validators=RUPEES)
    date = models.DateField()
    transporter = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["-date", "-id"]


class CallingRules(TenantOwned):
    """How a business's rounds are dialled. One with none gets these defaults."""

    opens = models.TimeField("call from (India time)", default=EARLIEST)
    closes = models.TimeField("call until", default=LATEST)
    attempts = models.PositiveSmallIntegerField(
        default=3, validators=between(1, 5), help_text="Calls to someone who is not reached."
    )
    retry_minutes = models.PositiveSmallIntegerField(
        "minutes between attempts", default=30, validators=between(5, 1440)
    )
    at_once = models.PositiveSmallIntegerField(
        "calls at once",
        default=2,
        validators=between(1, 50),
        help_text="Keep this under the voice workers' capacity, to leave room for callers.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "calling rules"
        constraints = [
            models.UniqueConstraint(fields=["tenant"], name="one_set_of_calling_rules"),
            models.CheckConstraint(
                condition=Q(opens__gte=EARLIEST, opens__lt=F("closes"), closes__lte=LATEST),
                name="calls_within_permitted_hours",
                violation_error_message="Choose a stretch between 10:00 and 21:00.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.opens:%H:%M} to {self.closes:%H:%M}"


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class ExotelAccount(TenantOwned):
    """A business that has one rings its transporters through Exotel instead of Twilio."""

    class Region(models.TextChoices):
        MUMBAI = "api.in.exotel.com", "Mumbai"
        SINGAPORE = "api.exotel.com", "Singapore"

    account_sid = models.CharField(
        "account SID",
        max_length=100,
        validators=[RegexValidator(r"\A[\w-]+\Z", "Use letters, digits and hyphens.")],
    )
    api_key = EncryptedTextField("API key")
    api_token = EncryptedTextField("API token")
    exophone = PhoneField("ExoPhone")
    region = models.CharField(max_length=32, choices=Region, default=Region.MUMBAI)
    # Exotel signs nothing, so the addresses it is given carry this.
    secret = models.CharField(max_length=64, unique=True, default=new_secret, editable=False)

    class Meta:
        verbose_name = "Exotel account"
        constraints = [models.UniqueConstraint(fields=["tenant"], name="one_exotel_account")]

    def __str__(self) -> str:
        return self.account_sid
