import pytest

from calls.models import Transporter
from outreach.models import Message
from tenants.events import outbox
from tenants.models.webhooks import Topic, Webhook, WebhookDelivery
from tests.calls.loads.talking import NOON
from tests.tenants.api.samples import client_for


@pytest.fixture
def api(shipper):
    return client_for(shipper)


def post(api, path, **body):
    return api.post(f"/api/v1/{path}", body, "application/json")


def test_a_round_is_run_announced_and_awarded_only_at_the_confirmed_rate(
    api, shipper, load, transporters, dial
):
    Webhook.objects.create(tenant=shipper, url="http://localhost/", topics=[Topic.RATE_AGREED])
    unwilling = Transporter.objects.create(tenant=shipper, name="Dhillon", phone="+919876543219")
    chosen = [transporters[0].pk, unwilling.pk]
    started = post(api, f"loads/{load.pk}/round", transporter_ids=chosen).json()["quotes"]
    assert {each["note"] for each in started} == {"", "No consent to automated calls is recorded."}

    [phone] = dial(NOON)
    phone.pick_up().talk()
    outbox.deliver_pending(shipper)
    best = api.get(f"/api/v1/loads/{load.pk}/quotes").json()["items"][0]
    assert (best["per_trip"], best["confirmed"]) == (42_000, True)
    assert '"per_trip": 42000' in WebhookDelivery.objects.get(topic="rate.agreed").body

    def award(rupees):
        return post(api, f"loads/{load.pk}/award", quote_id=best["id"], rupees=rupees).json()

    assert award(41_000)["code"] == "not_confirmed"
    assert award(42_000)["awarded_to"] == transporters[0].pk
    assert award(42_000)["code"] == "conflict"
    assert Message.objects.filter(to=transporters[0].phone).count() == 1


def test_a_ladder_out_of_order_is_refused(api):
    lane = {"origin": "Delhi", "destination": "Agra", "truck": "Open", "goods": "rice"}
    load = {**lane, "tonnes": 9, "loading_on": "2031-01-05", "anchor": 50_000, "ceiling": 40_000}
    assert post(api, "loads", **load).json()["fields"][0]["field"] == "ceiling"
