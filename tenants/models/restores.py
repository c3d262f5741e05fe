from django.db import models

from tenants.models.base import TenantOwned


class SendingHold(TenantOwned):
    """A restore may have lost opt-outs, so Ori starts no contact until a person has added them."""

    since = models.DateTimeField("backup made")

    class Meta:
        verbose_name = "hold on sending"
        verbose_name_plural = "holds on sending"
        ordering = ["id"]

    def __str__(self) -> str:
        return "Hold after a restore"

    @classmethod
    def is_on(cls, tenant_id: int) -> bool:
        return cls.objects.filter(tenant=tenant_id).exists()
