from datetime import timedelta

import pytest

from calls.hooks import demo
from calls.loads.importing import note_consent
from calls.loads.rounds import start_round
from calls.models import Load, SpeechService, Transporter
from calls.telephony.dialling import dial_due
from calls.voice import slots
from tenants.models import Membership, User
from tenants.scope import across_tenants, tenant_scope
from tests.calls.loads.talking import NOON, Phone


@pytest.fixture
def shipper(db):
    """demo-freight, with hosted Hindi speech so that no model need be on disk."""
    with across_tenants():
        tenant = demo.freight()
    with tenant_scope(tenant):
        for job in SpeechService.Job:
            SpeechService.objects.create(
                tenant=tenant, job=job, language="hi", provider="sarvam", api_key="key"
            )
        yield tenant


@pytest.fixture
def load(shipper):
    return Load.objects.create(
        tenant=shipper,
        origin="Jaipur",
        destination="Surat",
        truck="32 ft container",
        tonnes=15,
        goods="tiles",
        loading_on=NOON.date() + timedelta(days=3),
        anchor=40_000,
        concession=42_000,
        ceiling=45_000,
    )


@pytest.fixture
def transporters(shipper):
    made = [
        Transporter.objects.create(tenant=shipper, name=name, phone=f"+91987654321{line}")
        for line, name in enumerate(["Arora", "Bedi", "Chauhan"])
    ]
    for each in made:
        note_consent(each, "Vendor form.", NOON)
    return made


@pytest.fixture
def dial(shipper, twilio, client):
    """Place the calls due at a time, and give the phones that ring."""
    slots.heartbeat("worker:1", capacity=50, in_use=[])

    def dial(now=NOON):
        before = len(twilio.calls)
        dial_due(shipper, now)
        return [Phone(client, twilio, placed, now) for placed in twilio.calls[before:]]

    return dial


@pytest.fixture
def phone(load, transporters, dial):
    """The first transporter's phone, ringing."""
    start_round(load, transporters[:1], now=NOON)
    (ringing,) = dial()
    return ringing


@pytest.fixture
def operator(shipper, client):
    user = User.objects.create_user("operator")
    Membership.objects.create(tenant=shipper, user=user, role=Membership.Role.OWNER)
    client.force_login(user)
    return user
