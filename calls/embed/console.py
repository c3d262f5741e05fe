from django.urls import reverse

from calls.embed.models import Widget
from tenants.console import registry
from tenants.console.registry import Trial
from tenants.models import Tenant


@registry.try_it("demo-plumbing")
def website(tenant: Tenant) -> Trial | None:
    widget = Widget.objects.filter(tenant=tenant, is_active=True).first()
    if widget is None:
        return None
    return Trial(
        title="Visit the plumber's website",
        text="Chat or call from a web page, and ask Insights how each answer was made.",
        button="Open the widget",
        url=reverse("embed:preview", args=[widget.key]),
        icon="web",
        order=60,
    )
