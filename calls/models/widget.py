"""A widget on a business's website, and what its visitors said and were told."""

import secrets
import uuid
from decimal import Decimal

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from tenants.models import TenantOwned
from tenants.models.business import between


def new_key() -> str:
    return secrets.token_hex(12)


class Widget(TenantOwned):
    name = models.CharField(max_length=100, default="Website", help_text="Visitors do not see it.")
    # Public: it stands in the page's source, and only says which widget is meant.
    key = models.CharField(max_length=24, unique=True, default=new_key, editable=False)
    is_active = models.BooleanField("switched on", default=True)
    origins = ArrayField(
        models.CharField(max_length=300),
        verbose_name="websites",
        default=list,
        blank=True,
        help_text="It works only on these, such as https://example.com. "
        "List www.example.com too if you use it.",
    )
    collections = models.ManyToManyField(
        "knowledge.Collection",
        verbose_name="public collections",
        blank=True,
        related_name="+",
        help_text="Anyone on your website may be shown any passage in these.",
    )
    privacy = models.ForeignKey(
        "knowledge.Collection",
        models.SET_NULL,
        verbose_name="privacy documents",
        null=True,
        blank=True,
        related_name="+",
        help_text="Public too. Insights quotes them to a visitor who asks about their data.",
    )
    welcome = models.CharField(
        max_length=300,
        default="Ask me a question, book a visit or leave a message for the team.",
        help_text="Ori always adds that it is an automated assistant.",
    )
    colour = models.CharField(
        max_length=7,
        default="#7e22ce",
        validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z", "Enter a colour such as #7e22ce.")],
    )
    takes_calls = models.BooleanField("show the call button", default=True)

    visitor_messages = models.PositiveIntegerField(
        "messages an hour from one visitor", default=60, validators=between(1, 1000)
    )
    visitor_calls = models.PositiveIntegerField(
        "calls an hour from one visitor",
        default=5,
        validators=between(1, 100),
        help_text="A typed booking or message counts as a call.",
    )
    daily_messages = models.PositiveIntegerField(
        "messages a day in all", default=2000, validators=between(1, 1_000_000)
    )
    daily_calls = models.PositiveIntegerField(
        "calls a day in all", default=100, validators=between(1, 100_000)
    )
    daily_budget = models.DecimalField(
        "daily budget (US$)",
        max_digits=8,
        decimal_places=2,
        default=Decimal(5),
        validators=[MinValueValidator(0)],
        help_text="Part of the business's own. "
        "Once it is spent, calls stop and answers are quotes.",
    )

    class Meta:
        ordering = ["name", "id"]
        verbose_name = "website widget"

    def __str__(self) -> str:
        return self.name


class Visit(TenantOwned):
    """One conversation. It is saved when the visitor first writes or calls."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    widget = models.ForeignKey(Widget, models.CASCADE, related_name="visits")
    visitor = models.UUIDField(help_text="Made up by their browser. It opens nothing.")
    origin = models.CharField("website", max_length=300)
    is_preview = models.BooleanField("from the preview", default=False)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-started_at"]
        verbose_name = "website chat"
        indexes = [models.Index(fields=["tenant", "-started_at"])]

    def __str__(self) -> str:
        return f"Visitor {self.visitor.hex[:6]}"


class VisitCall(TenantOwned):
    """A visitor's call to the receptionist, typed or spoken."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="calls")
    call = models.OneToOneField("calls.Call", models.CASCADE, related_name="from_widget")

    def __str__(self) -> str:
        return str(self.call_id)


class Exchange(TenantOwned):
    """What a visitor said, what they were told, and the trace of how that came about."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="exchanges")
    turn = models.OneToOneField("calls.Turn", models.CASCADE, null=True, related_name="+")
    asked = models.TextField(blank=True)
    answer = models.TextField()
    trace = models.JSONField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.asked


class Engagement(TenantOwned):
    """A use of an answer's Insights control."""

    class Action(models.TextChoices):
        VIEWED = "viewed", "Read the summary"
        OPENED = "opened", "Opened the chat"
        ASKED = "asked", "Asked"

    class Means(models.TextChoices):
        MOUSE = "mouse"
        KEYBOARD = "keyboard"
        TOUCH = "touch"

    exchange = models.ForeignKey(Exchange, models.CASCADE, related_name="engagements")
    action = models.CharField(max_length=8, choices=Action)
    means = models.CharField(max_length=8, choices=Means, blank=True)
    question = models.TextField(blank=True)
    reply = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["exchange", "action"],
                condition=~Q(action="asked"),
                name="one_look_at_an_answer",
            )
        ]

    def __str__(self) -> str:
        return self.get_action_display()


class Charge(TenantOwned):
    """Money set aside from a widget's daily budget, in US dollars."""

    widget = models.ForeignKey(Widget, models.CASCADE, related_name="charges")
    call = models.OneToOneField("calls.Call", models.SET_NULL, null=True, related_name="+")
    day = models.DateField()
    amount = models.DecimalField(max_digits=14, decimal_places=6)

    class Meta:
        indexes = [models.Index(fields=["widget", "day"])]

    def __str__(self) -> str:
        return str(self.amount)
