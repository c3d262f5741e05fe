"""Demo data: a made-up web agency that books calls, on numbers set aside for fiction."""

from datetime import time
from pathlib import Path

from knowledge.demo import stock
from outreach.campaigns import demo as campaigns
from outreach.models import TextingSetup
from tenants.models import Number, OpeningHours, Service, Technician, Tenant

FAQ = Path(__file__).parent / "demo_texts" / "agency-faq.md"

SERVICES = {
    "Websites": "website, site, web design, landing page, redesign, online store, shop, hosting",
    "Local search": "seo, google, search, ranking, reviews, listing, maps",
    "Advertising": "ads, advertising, marketing, campaign, social media, leads",
}


def create() -> Tenant:
    """Make demo-agency, unless it is already there: edits to it are kept."""
    tenant = agency()
    campaigns.create_campaign(tenant)
    return tenant


def agency(*, with_faq: bool = True) -> Tenant:
    tenant, created = Tenant.objects.get_or_create(
        slug="demo-agency",
        defaults={
            "name": "Demo Web Agency",
            "is_demo": True,
            "owner_number": "+14165550121",
            "job_minutes": 30,
            "start_every_minutes": 60,
            "notice_hours": 3,
            "horizon_days": 7,
        },
    )
    if not created:
        return tenant
    Number.objects.create(tenant=tenant, e164="+14165550120")
    Technician.objects.create(tenant=tenant, name="Alex (demo)")
    OpeningHours.objects.bulk_create(
        OpeningHours(tenant=tenant, weekday=weekday, opens=time(9), closes=time(17))
        for weekday in range(OpeningHours.Weekday.SATURDAY)
    )
    Service.objects.bulk_create(
        Service(tenant=tenant, name=name, keywords=keywords.split(", "))
        for name, keywords in SERVICES.items()
    )
    TextingSetup.objects.create(
        tenant=tenant,
        books=TextingSetup.Books.CALL,
        mailing_address="1 Example St, Toronto ON",
        website="https://agency.example",
        team_emails=["team@agency.example"],
    )
    if with_faq:
        stock(tenant, "FAQ", [FAQ], for_customers=True)
    return tenant
