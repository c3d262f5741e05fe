from zoneinfo import ZoneInfo

from django.contrib.postgres.fields import ArrayField
from django.db import models

from tenants.models.base import Scoped, TenantOwned


class Tenant(Scoped):
    tenant_column = "id"

    name = models.CharField(max_length=100)
    slug = models.SlugField(unique=True)
    is_demo = models.BooleanField("demo data", default=False)

    greeting = models.CharField(max_length=300, blank=True)
    voice = models.CharField(max_length=100, default="en_US-ljspeech-medium")
    time_zone = models.CharField(max_length=64, default="America/Toronto")
    region = models.CharField(max_length=2, default="CA")
    service_area = ArrayField(models.CharField(max_length=100), default=list, blank=True)

    job_minutes = models.PositiveSmallIntegerField(default=60)
    start_every_minutes = models.PositiveSmallIntegerField(default=60)
    travel_minutes = models.PositiveSmallIntegerField(default=0)
    notice_hours = models.PositiveSmallIntegerField(default=2)
    horizon_days = models.PositiveSmallIntegerField(default=14)
    reminder_hours = models.PositiveSmallIntegerField(default=24)

    owner_number = models.CharField(max_length=16)
    transfer_number = models.CharField(max_length=16, blank=True)
    dispatch_numbers = ArrayField(models.CharField(max_length=16), default=list, blank=True)
    on_call_numbers = ArrayField(models.CharField(max_length=16), default=list, blank=True)
    forwarding_number = models.CharField(max_length=16, blank=True)

    record_calls = models.BooleanField(default=False)
    max_call_minutes = models.PositiveSmallIntegerField(default=10)
    max_calls_per_caller_hour = models.PositiveSmallIntegerField(default=10)
    daily_budget = models.DecimalField(max_digits=8, decimal_places=2, default=25)

    class Meta:
        ordering = ["name"]
        verbose_name = "business"
        verbose_name_plural = "businesses"

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def dispatch(self) -> list[str]:
        return self.dispatch_numbers or [self.owner_number]


class Number(TenantOwned):
    """A line that Ori answers. The dialled number is all that identifies the business."""

    e164 = models.CharField("number", max_length=16, unique=True)

    def __str__(self) -> str:
        return self.e164


class Service(TenantOwned):
    name = models.CharField(max_length=100)
    keywords = ArrayField(models.CharField(max_length=50), default=list, blank=True)

    class Meta:
        ordering = ["id"]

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

    def __str__(self) -> str:
        return f"{self.get_weekday_display()} {self.opens:%H:%M} to {self.closes:%H:%M}"


class Holiday(TenantOwned):
    date = models.DateField()
    name = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["date"]

    def __str__(self) -> str:
        return self.name or self.date.isoformat()
