"""Demo data: a made-up web agency and its prospects, on numbers set aside for fiction."""

from datetime import time
from pathlib import Path

from django.utils import timezone

from knowledge.hooks.demo import stock
from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection
from knowledge.reading.facts import read_facts
from outreach.campaigns.importing import import_list
from outreach.campaigns.pitches import write
from outreach.models import Campaign, FollowUp, Pitch, TextingSetup
from tenants.models import Number, OpeningHours, Service, Technician, Tenant

PROSPECTS = Path(__file__).parent / "demo_data" / "prospects.csv"
FACTS = PROSPECTS.with_name("sales-facts.yaml")
FOLLOW_UPS = [
    (3, "Hi {name}, following up on my last text. {offer} Worth a quick call?"),
    (7, "Hi {name}, this is my last text on this. Would a short call be useful?"),
]


def create_campaign(agency: Tenant) -> None:
    """Made once: edits are kept, and so are deletions while the facts remain."""
    facts, created = Collection.objects.get_or_create(
        tenant=agency,
        slug="sales-facts",
        defaults={"name": "Sales facts (demo)", "mode": Collection.Mode.LEXICAL},
    )
    if not created:
        return
    save_texts(facts, read_facts(FACTS.name, FACTS.read_bytes()))
    campaign = Campaign.objects.create(
        tenant=agency,
        name="Websites for trades (demo)",
        offer="We build websites that bring trades more local work.",
        facts=facts,
        per_hour=60,
    )
    for after_days, template in FOLLOW_UPS:
        FollowUp.objects.create(
            tenant=agency, campaign=campaign, after_days=after_days, template=template
        )
    imported = import_list(agency, "demo data", PROSPECTS.read_bytes(), now=timezone.now())
    for prospect in imported.prospects:
        write(Pitch.objects.create(tenant=agency, campaign=campaign, prospect=prospect), chat=None)


FAQ = Path(__file__).parent / "demo_data" / "agency-faq.md"

SERVICES = {
    "Websites": "website, site, web design, landing page, redesign, online store, shop, hosting",
    "Local search": "seo, google, search, ranking, reviews, listing, maps",
    "Advertising": "ads, advertising, marketing, campaign, social media, leads",
}


def create() -> Tenant:
    """Make demo-agency, unless it is already there: edits to it are kept."""
    tenant = agency()
    create_campaign(tenant)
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
