from django.core.validators import MinValueValidator, URLValidator
from django.db import models

from tenants.models.base import TenantOwned
from tenants.models.fields import EncryptedTextField


class ChatModel(TenantOwned):
    """An OpenAI-compatible endpoint. The first is the primary, and the rest are its standbys."""

    class ReasoningEffort(models.TextChoices):
        NONE = "none"
        MINIMAL = "minimal"
        LOW = "low"

    url = models.CharField(
        "base URL",
        max_length=200,
        validators=[URLValidator(schemes=["http", "https"])],
        help_text="Such as https://api.openai.com/v1",
    )
    model = models.CharField(max_length=200, help_text="As the provider spells it.")
    key = EncryptedTextField("API key", blank=True)
    reasoning_effort = models.CharField(
        max_length=10,
        choices=ReasoningEffort,
        blank=True,
        help_text="Only for a model that thinks first. Choose the least that it accepts.",
    )
    input_price = models.DecimalField(
        max_digits=8,
        decimal_places=4,
        default=1,
        validators=[MinValueValidator(0)],
        help_text="US dollars per million tokens, counted against the daily budget.",
    )
    output_price = models.DecimalField(
        max_digits=8, decimal_places=4, default=5, validators=[MinValueValidator(0)]
    )
    position = models.PositiveSmallIntegerField(default=1, help_text="The lowest is asked first.")
    is_active = models.BooleanField("in use", default=True)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.model
