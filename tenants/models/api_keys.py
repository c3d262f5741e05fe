from django.db import models
from django.utils import timezone

from tenants.models.base import TenantOwned


class ApiKey(TenantOwned):
    """Only the key's digest is kept, so it is shown once."""

    name = models.CharField(max_length=100, help_text="What will use it.")
    prefix = models.CharField("starts with", max_length=12, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField("created", default=timezone.now, editable=False)
    revoked_at = models.DateTimeField("revoked", null=True, editable=False)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "API key"

    def __str__(self) -> str:
        return self.name
