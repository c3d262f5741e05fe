import pytest

from knowledge.ingestion.texts import save_texts
from knowledge.models import Collection
from knowledge.reading.facts import read_facts
from outreach.hooks import demo
from outreach.models import Campaign, FollowUp


@pytest.fixture
def campaign(agency, twilio):
    """Nobody is in it yet. It follows up after three days."""
    made = Campaign.objects.create(tenant=agency, name="Spring", offer="We build websites.")
    FollowUp.objects.create(tenant=agency, campaign=made, template="Hi {name}, worth a call?")
    return made


@pytest.fixture
def facts(campaign):
    campaign.facts = Collection.objects.create(tenant=campaign.tenant, name="Facts", slug="facts")
    campaign.save()
    save_texts(campaign.facts, read_facts("facts.yaml", demo.FACTS.read_bytes()))
