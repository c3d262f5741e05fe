"""A scratch Ori's demo plumber. These run in that Ori, by way of `Scratch.call`."""

from calls.models import SpeechService
from tenants.hooks import demo
from tenants.models import Technician, Tenant
from tenants.scope import across_tenants, tenant_scope


def plumber() -> Tenant:
    with across_tenants():
        return Tenant.objects.get(slug="demo-plumbing")


def open_up(callers: int) -> None:
    """With room enough that callers neither compete for a time nor spend the day's budget."""
    with across_tenants():
        tenant = demo.create()
    with tenant_scope(tenant.pk):
        tenant.daily_budget = 10_000
        tenant.save(update_fields=["daily_budget"])
        for number in range(2 * callers):
            Technician.objects.create(tenant=tenant, name=f"Technician {number} (demo)")


def use_hosted_speech(api_key: str) -> None:
    tenant = plumber()
    with tenant_scope(tenant.pk):
        for job in SpeechService.Job:
            SpeechService.objects.create(
                tenant=tenant, job=job, provider=SpeechService.Provider.DEEPGRAM, api_key=api_key
            )
