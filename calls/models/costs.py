from django.db import models

from tenants.models import TenantOwned


class CostPart(TenantOwned):
    """One line of a call's cost, at the prices of the day it was made."""

    class Kind(models.TextChoices):
        INCOMING = "incoming", "Incoming call"
        OUTGOING = "outgoing", "Outgoing call"
        TRANSFER = "transfer", "Transfer"
        HEARING = "hearing", "Hosted hearing"
        SPEAKING = "speaking", "Hosted speaking"
        CHAT = "chat", "Chat model tokens"
        TEXTS = "texts", "Texts"

    call = models.ForeignKey("calls.Call", models.CASCADE, related_name="cost_parts")
    kind = models.CharField(max_length=16, choices=Kind)
    quantity = models.PositiveIntegerField(default=0)
    amount = models.DecimalField("US$", max_digits=12, decimal_places=6, default=0)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["call", "kind"], name="one_part_of_a_kind")]

    def __str__(self) -> str:
        return self.Kind(self.kind).label

    @property
    def unit(self) -> str:
        units = {"speaking": "character", "chat": "request", "texts": "segment"}
        return units.get(self.kind, "minute") + "s" * (self.quantity != 1)
