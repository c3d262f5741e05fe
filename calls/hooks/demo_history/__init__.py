"""Demo data: a simulated week of calls, for the first start.

Made-up callers talk to the real dialogues, so every transcript replays. No host carries out the
effects, which is why nothing is sent and nobody is rung. No time or cost is stored.
"""

from datetime import datetime

from calls.hooks.demo_history import freight, reception
from calls.models import Call
from tenants.models import Tenant
from tenants.scope import tenant_scope


def create(now: datetime) -> None:
    for slug, write in [("demo-plumbing", reception.write), ("demo-freight", freight.write)]:
        tenant = Tenant.objects.filter(slug=slug, is_demo=True).first()
        if tenant and not Call.objects.filter(tenant=tenant, channel="simulated").exists():
            with tenant_scope(tenant):
                write(tenant, now)
