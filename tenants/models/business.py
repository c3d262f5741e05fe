import re
import secrets
from datetime import datetime
from decimal import Decimal
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import phonenumbers
from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import F, Q

from ori.booking.hours import read_hours
from tenants.models.base import Scoped, TenantOwned
from tenants.models.fields import EncryptedTextField, HoursField, PhoneField

# The start of a Canadian or British postcode, or of a ZIP code.
_POSTAL_PREFIX = re.compile(r"[A-Z]{1,2}\d[A-Z\d]{0,5}|\d{1,6}")


@cache
def time_zones() -> list[tuple[str, str]]:
    names = {name for name in available_timezones() if "/" in name and "Etc/" not in name}
    return [(name, name.replace("_", " ")) for name in sorted({*names, "UTC"})]


def regions() -> list[tuple[str, str]]:
    return [
        (code, f"{code} (+{phonenumbers.country_code_for_region(code)})")
        for code in sorted(phonenumbers.SUPPORTED_REGIONS)
    ]


def new_feed_token() -> str:
    return secrets.token_urlsafe(24)


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Tenant(Scoped):
    class Voice(models.TextChoices):
        LJSPEECH = "en_US-ljspeech-medium", "American woman"
        JOHN = "en_US-john-medium", "American man"
        CORI = "en_GB-cori-high", "British woman"

    class AfterHours(models.TextChoices):
        BOOK = "book", "Book, as in opening hours"
        MESSAGE = "message", "Take a message"
        ON_CALL = "on_call", "Offer whoever is on call, or else book"

    tenant_column = "id"

    name = models.CharField(max_length=100, help_text="As callers hear it and texts show it.")
    slug = models.SlugField("short name", unique=True, help_text="Used in commands and links.")
    is_demo = models.BooleanField("demo data", default=False)
    # Set on a sandbox. With no constraint, a long simulation takes no lock on the original.
    copy_of = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, editable=False, db_constraint=False, related_name="+"
    )

    greeting = models.CharField(
        max_length=300,
        blank=True,
        help_text="The first thing callers hear. Ori always says it is an automated assistant.",
    )
    voice = models.CharField(max_length=100, choices=Voice, default=Voice.LJSPEECH.value)
    time_zone = models.CharField(
        max_length=64,
        choices=time_zones,
        default="America/Toronto",
        help_text="Hours, appointments and texts all use this zone.",
    )
    region = models.CharField(
        "country",
        max_length=2,
        choices=regions,
        default="CA",
        help_text="Phone numbers given with no country code are taken to be here.",
    )
    service_area = ArrayField(
        models.CharField(max_length=100),
        default=list,
        blank=True,
        help_text="Towns, districts and the starts of postal codes, with commas between. "
        "Leave empty to go anywhere.",
    )
    streets = ArrayField(
        models.CharField(max_length=100),
        default=list,
        blank=True,
        help_text="Streets that callers often name, such as Queen Street. Ori hears these better.",
    )
    # Changes whenever the address list is loaded or cleared, so readers can cache on it.
    addresses_loaded_at = models.DateTimeField(null=True, editable=False)
    at_premises = models.BooleanField(
        "customers come to you", default=False, help_text="As at a clinic: Ori asks for no address."
    )

    job_minutes = models.PositiveSmallIntegerField(
        "job length (minutes)", default=60, validators=between(5, 720)
    )
    start_every_minutes = models.PositiveSmallIntegerField(
        "start every (minutes)",
        default=60,
        validators=between(5, 720),
        help_text="Counted from opening time: 60 offers 8:00, 9:00, 10:00 and so on.",
    )
    travel_minutes = models.PositiveSmallIntegerField(
        "travel time (minutes)",
        default=0,
        validators=between(0, 240),
        help_text="Kept free between jobs, and around events in outside calendars.",
    )
    arrival_window_minutes = models.PositiveSmallIntegerField(
        "arrival window (minutes)",
        default=0,
        validators=between(0, 480),
        help_text="120 promises “between ten and noon”. 0 promises an exact time.",
    )
    call_out_fee = models.CharField(
        "call-out fee",
        max_length=20,
        blank=True,
        validators=[
            RegexValidator(
                r"^[$£€₹]\d{1,3}(?:,?\d{3})?(?:\.\d\d)?\Z", "Write it with its sign, as $89."
            )
        ],
        help_text="Such as $89. Callers must accept it to book, unless it is for an estimate.",
    )
    after_hours = models.CharField(
        max_length=16,
        choices=AfterHours,
        default=AfterHours.BOOK.value,
        help_text="For routine jobs while you are closed. Urgent ones are always raised.",
    )
    urgent_phrases = ArrayField(
        models.CharField(max_length=100),
        default=list,
        blank=True,
        help_text="Words that make a job urgent, such as “no hot water”, with commas between.",
    )
    texts_back = models.BooleanField(
        "text back callers who hang up",
        default=True,
        help_text="One text to someone who had begun to book, so that they can finish by text.",
    )
    summary_at = models.TimeField(
        "daily summary at",
        null=True,
        blank=True,
        help_text="One text a day to the owner: who rang, what was booked and what waits. "
        "Leave empty for none.",
    )
    notice_hours = models.PositiveSmallIntegerField(
        "notice (hours)", default=2, help_text="Nothing sooner than this is offered."
    )
    horizon_days = models.PositiveSmallIntegerField(
        "book ahead (days)",
        default=14,
        validators=between(0, 365),
        help_text="The last day offered is this many days from today.",
    )
    reminder_hours = models.PositiveSmallIntegerField(
        "reminder (hours before)",
        default=24,
        validators=between(0, 168),
        help_text="One text, never at night. 0 sends none.",
    )
    feed_token = models.CharField(
        max_length=64, unique=True, default=new_feed_token, editable=False
    )

    owner_number = PhoneField("owner's mobile", help_text="Stands in for any left empty below.")
    transfer_number = PhoneField(blank=True, help_text="Rung when a caller needs a person.")
    dispatch_numbers = ArrayField(
        PhoneField(),
        default=list,
        blank=True,
        help_text="Texted about bookings, messages and emergencies.",
    )
    on_call_numbers = ArrayField(
        PhoneField(),
        verbose_name="on-call numbers",
        default=list,
        blank=True,
        help_text="Rung in this order, after the rota, when nobody acknowledges an emergency.",
    )
    blocklist = ArrayField(
        PhoneField(),
        verbose_name="blocked numbers",
        default=list,
        blank=True,
        help_text="Their calls are refused, and their texts go unanswered.",
    )
    forwarding_number = PhoneField(
        "line that forwards to Ori",
        blank=True,
        help_text="Your public number, if it forwards here. Ori never transfers a call to it.",
    )

    record_calls = models.BooleanField(default=False, help_text="Callers are told at the start.")
    max_call_minutes = models.PositiveSmallIntegerField(
        "longest call (minutes)", default=10, validators=between(1, 120)
    )
    max_calls_per_caller_hour = models.PositiveSmallIntegerField(
        "calls an hour from one number", default=10, validators=[MinValueValidator(1)]
    )
    daily_budget = models.DecimalField(
        "daily budget (US$)",
        max_digits=8,
        decimal_places=2,
        default=Decimal(25),
        validators=[MinValueValidator(0)],
        help_text="Paid services stop for the day at this amount. Texts to you still go.",
    )

    class Meta:
        ordering = ["name"]
        verbose_name = "business"
        verbose_name_plural = "businesses"
        constraints = [
            models.CheckConstraint(
                condition=Q(job_minutes__gt=0, start_every_minutes__gt=0), name="jobs_take_time"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def towns(self) -> list[str]:
        return [each for each in self.service_area if not _as_postal_prefix(each)]

    @property
    def postal_prefixes(self) -> list[str]:
        return list(filter(None, map(_as_postal_prefix, self.service_area)))

    @property
    def dispatch(self) -> list[str]:
        return self.dispatch_numbers or [self.owner_number]

    @property
    def line(self) -> str:
        """The number that texts and outgoing calls come from, or "" while there is none."""
        return self.number_set.values_list("e164", flat=True).first() or ""

    @property
    def transfer_target(self) -> str:
        """Whom a transfer rings, or "" when that would only come back to Ori."""
        number = self.transfer_number or self.owner_number
        return "" if self.loops_back(number) else number

    def on_rota(self, now: datetime) -> list[str]:
        """The numbers of whoever is on call at this moment."""
        local = now.astimezone(self.zone)
        return [
            each.number
            for each in self.oncall_set.all()
            if any(shift.covers(local) for shift in read_hours(each.hours))
        ]

    def loops_back(self, number: str) -> bool:
        if number == self.forwarding_number:
            return True
        return self.pk is not None and any(each.e164 == number for each in self.number_set.all())


def _as_postal_prefix(entry: str) -> str:
    code = entry.replace(" ", "").upper()
    return code if _POSTAL_PREFIX.fullmatch(code) else ""


class Number(TenantOwned):
    """A line that Ori answers. The dialled number is all that identifies the business."""

    e164 = PhoneField("number", help_text="A Twilio number whose calls come to Ori.")

    class Meta:
        ordering = ["id"]
        verbose_name = "phone number"
        constraints = [
            # Deferrable so that a sandbox, which is never committed, can share its number.
            models.UniqueConstraint(
                fields=["e164"],
                name="one_business_per_number",
                deferrable=models.Deferrable.IMMEDIATE,
            )
        ]

    def __str__(self) -> str:
        return self.e164


class TwilioAccount(TenantOwned):
    """A business's own account, used instead of the deployment's."""

    account_sid = models.CharField(
        "account SID",
        max_length=34,
        validators=[RegexValidator(r"^AC[0-9a-fA-F]{32}\Z", "That is AC and 32 more characters.")],
    )
    auth_token = EncryptedTextField()

    class Meta:
        verbose_name = "Twilio account"
        constraints = [models.UniqueConstraint(fields=["tenant"], name="one_twilio_account")]

    def __str__(self) -> str:
        return self.account_sid


class Service(TenantOwned):
    class Booking(models.TextChoices):
        BOOK = "book", "Book it"
        ESTIMATE = "estimate", "Book an estimate visit"
        MESSAGE = "message", "Take a message for the office"
        DECLINE = "decline", "Decline it"

    name = models.CharField(max_length=100)
    booking = models.CharField(
        "way of booking",
        max_length=16,
        choices=Booking,
        default=Booking.BOOK.value,
        help_text="An urgent job is helped whichever you choose.",
    )
    minutes = models.PositiveSmallIntegerField(
        "length (minutes)",
        null=True,
        blank=True,
        validators=between(5, 720),
        help_text="Leave empty for your usual job length.",
    )
    skill = models.CharField(
        max_length=50, blank=True, help_text="Such as gas. Only technicians who have it are sent."
    )
    examples = ArrayField(
        models.TextField(max_length=300),
        default=list,
        blank=True,
        help_text="How callers ask for it, one sentence a line.",
    )
    questions = ArrayField(
        models.TextField(max_length=200),
        default=list,
        blank=True,
        help_text="Asked before booking, one a line. The answers go on the job sheet.",
    )
    keywords = ArrayField(
        models.CharField(max_length=50),
        default=list,
        blank=True,
        help_text="Everyday words for this work, with commas between.",
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class OnCall(TenantOwned):
    """One line of the rota."""

    name = models.CharField(max_length=100)
    number = PhoneField()
    hours = HoursField(help_text="As Mon-Fri 17:00-08:00, Sat-Sun. They may run past midnight.")

    class Meta:
        ordering = ["id"]
        verbose_name = "turn on call"
        verbose_name_plural = "on-call rota"

    def __str__(self) -> str:
        return self.name


class Transfer(TenantOwned):
    """Someone whom a caller may ask for."""

    name = models.CharField(max_length=50, help_text="As a caller says it: Mike, or billing.")
    number = PhoneField()

    class Meta:
        ordering = ["id"]
        verbose_name = "named transfer"

    def __str__(self) -> str:
        return self.name


class OpeningHours(TenantOwned):
    class Weekday(models.IntegerChoices):
        MONDAY = 0
        TUESDAY = 1
        WEDNESDAY = 2
        THURSDAY = 3
        FRIDAY = 4
        SATURDAY = 5
        SUNDAY = 6

    weekday = models.PositiveSmallIntegerField(choices=Weekday)
    opens = models.TimeField()
    closes = models.TimeField()

    class Meta:
        ordering = ["weekday", "opens"]
        verbose_name_plural = "opening hours"
        constraints = [
            models.CheckConstraint(
                condition=Q(closes__gt=F("opens")),
                name="closes_after_opening",
                violation_error_message="Close later than you open. For midnight, enter 23:59.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_weekday_display()} {self.opens:%H:%M} to {self.closes:%H:%M}"


class Holiday(TenantOwned):
    date = models.DateField()
    name = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["date"]
        constraints = [models.UniqueConstraint(fields=["tenant", "date"], name="one_holiday_a_day")]

    def __str__(self) -> str:
        return self.name or self.date.isoformat()
