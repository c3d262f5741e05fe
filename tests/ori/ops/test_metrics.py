import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from calls.models import Call, Turn
from calls.voice import slots
from tenants.scope import across_tenants

BEARER = {"Authorization": "Bearer scraper"}


@pytest.fixture(autouse=True)
def token(settings):
    settings.ORI_METRICS_TOKEN = "scraper"


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics", headers=BEARER).text)
    return {(each.name, *each.labels.values()): each.value for f in families for each in f.samples}


def test_metrics_cover_every_business_and_name_none(client, plumbing, rival):
    now = timezone.now()
    with across_tenants():
        Call.objects.create(tenant=rival, channel="phone")
        for channel in ("phone", "simulated"):
            call = Call.objects.create(
                tenant=plumbing, channel=channel, ended_at=now, disposition="booked"
            )
            Turn.objects.create(tenant=plumbing, call=call, at=now, event={}, latency_ms=800)
    slots.heartbeat("worker:1", capacity=4, in_use=["a call"])

    found = scrape(client)

    assert found["ori_live_calls",] == found["ori_recent_calls", "booked"] == 1
    assert found["ori_recent_pause_seconds", "0.95"] == 0.8
    assert found["ori_voice_slots", "worker:1"] == 4
    assert found["ori_voice_slots_taken", "worker:1"] == found["ori_check", "voice"] == 1
    assert "plumbing" not in str(found)


def test_metrics_need_the_token(client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer guess"}).status_code == 403
    settings.ORI_METRICS_TOKEN = ""
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 403
