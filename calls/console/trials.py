from django.urls import reverse

from calls.loads.models import Load
from tenants.console import registry
from tenants.console.registry import Trial
from tenants.models import Tenant
from tenants.navigation import Place, Section, link, only_when

link(Place(Section.CALLS, "headset_mic", 90, "Studio"), "studio:home")
only_when(Section.FREIGHT, lambda: Load.objects.exists())


@registry.try_it("demo-plumbing")
def receptionist(tenant: Tenant) -> Trial:
    return Trial(
        title="Book a job by phone",
        text="Tell the receptionist about a leak. It offers real times, reads back and books.",
        button="Call the plumber",
        url=reverse("studio:home", query={"business": tenant.slug}),
        icon="call",
        order=10,
    )


@registry.try_it("demo-freight")
def negotiator(tenant: Tenant) -> Trial:
    load = Load.objects.filter(tenant=tenant, closed_at=None).first()
    return Trial(
        title="Haggle over freight in Hindi",
        text="Play a transporter and name your rate. Ori bargains, and never passes its ceiling.",
        button="Negotiate a load",
        url=reverse("studio:freight", query={"load": load.pk} if load else None),
        icon="local_shipping",
        order=30,
    )
