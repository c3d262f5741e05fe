"""Demo data: made-up prospects, sales facts and a campaign that waits for approval."""

from pathlib import Path

from django.utils import timezone

from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection
from knowledge.reading.facts import read_facts
from outreach.campaigns.importing import import_list
from outreach.campaigns.pitches import write
from outreach.models import Campaign, FollowUp, Pitch
from tenants.models import Tenant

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
