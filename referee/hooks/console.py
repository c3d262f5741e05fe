from django.urls import reverse

from referee.hooks import demo
from tenants.console import registry
from tenants.console.navigation import Place, Section, link
from tenants.console.registry import Trial
from tenants.models import Tenant

HINT = "Check a draft's claims against a collection. Only you see your drafts."

link(Place(Section.WORK, "rate_review", 60, "Papers", hint=HINT), "referee:home")


@registry.try_it(demo.LIBRARY)
def sample_draft(tenant: Tenant) -> Trial:
    return Trial(
        title="Referee a paper",
        text="See which claims in a short draft the library supports, contradicts or leaves open.",
        button="Check the sample draft",
        url=reverse("referee:desk", args=[tenant.slug], fragment="sample"),
        icon="rate_review",
        order=60,
    )
