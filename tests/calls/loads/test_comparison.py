"""Quotes are compared, and savings measured, by what the shipper pays in all."""

from io import BytesIO

import openpyxl
import pytest
from django.urls import reverse

from calls.conversation.turns import replay
from calls.loads.rounds import start_round
from calls.models import Load, Negotiation
from tests.calls.loads.talking import NOON
from tests.tenants.api.samples import client_for

pytestmark = pytest.mark.usefixtures("operator")

ALL_IN = {"gst": "GST nahi lagega"}


def page(client, name, *args):
    return client.get(reverse(f"admin:calls_load_{name}", args=args)).text


def sheet(client, load):
    download = client.get(reverse("admin:calls_load_export", args=[load.pk]))
    heads, *rows = openpyxl.load_workbook(BytesIO(download.getvalue())).active.values
    return [dict(zip(heads, row, strict=True)) for row in rows]


@pytest.fixture
def quoted(load, transporters, dial):
    """The lower the rate, the more there is on top."""
    answers = [
        {"rate": "37 hazaar", "gst": ["GST alag hai", "pata nahi"]},
        {"rate": "39 hazaar", "gst": ["GST alag hai", "barah percent"]},
        {"rate": "40 hazaar", **ALL_IN},
    ]
    for transporter, own in zip(transporters, answers, strict=True):
        start_round(load, [transporter], now=NOON)
        dial()[0].pick_up().talk(**own)
    return {each.transporter.name: each for each in load.negotiations.all()}


def test_the_lowest_total_comes_first_and_an_unknown_one_last(client, shipper, load, quoted):
    rows = [
        (row["Transporter"], row["In all (₹)"], row["Saving (₹)"], row["Not known"])
        for row in sheet(client, load)
    ]
    expected = [("Chauhan", 40_000, 5_000, None), ("Bedi", 43_680, 1_320, None)]
    assert rows == [*expected, ("Arora", None, None, "GST")]
    listed = client_for(shipper).get(f"/api/v1/loads/{load.pk}/quotes").json()["items"]
    assert [each["total"] for each in listed] == [40_000, 43_680, None]
    shown = page(client, "quotes", load.pk)
    assert shown.index("Lowest") < shown.index("Bedi") and shown.count("Lowest") == 1
    assert "before any GST" in shown and "<q>GST nahi lagega</q>" in shown
    assert "₹40,000 in all" in page(client, "changelist")


@pytest.mark.parametrize(
    ("winner", "rupees", "saving"),
    [("Chauhan", 50_000, -5_000), ("Bedi", 40_000, 200), ("Arora", 46_000, -1_000)],
)
def test_the_saving_is_measured_from_the_award(
    client, shipper, load, quoted, winner, rupees, saving
):
    form = {"rupees": rupees, "agreed_myself": "on"}
    client.post(reverse("admin:calls_load_award", args=[quoted[winner].pk]), form)
    savings = {row["Transporter"]: row["Saving (₹)"] for row in sheet(client, load)}
    assert savings == dict.fromkeys(quoted) | {winner: saving}
    assert client_for(shipper).get(f"/api/v1/loads/{load.pk}").json()["saving"] == saving
    shown = page(client, "quotes", load.pk)
    assert shown.count("Saving") == 1 and f"{'-' * (saving < 0)}₹{abs(saving):,}" in shown
    assert ("at most" in shown) == (winner == "Arora")


def test_a_total_above_the_ceiling_takes_a_person_to_award(shipper, load, phone):
    quote = phone.pick_up().talk(gst=["GST alag hai", "18 percent"]).call.negotiation
    assert (quote.outcome, quote.total) == ("escalated", 49_560)
    body = {"quote_id": quote.pk, "rupees": 42_000}
    refusal = client_for(shipper).post(f"/api/v1/loads/{load.pk}/award", body, "application/json")
    assert refusal.json()["code"] == "above_ceiling" and not Load.objects.get(pk=load.pk).closed_at


def test_a_round_with_no_carrier_is_waiting_and_says_why(client, load, transporters):
    start_round(load, transporters, now=NOON)
    for shown in (page(client, "changelist"), page(client, "quotes", load.pk)):
        assert "Waiting" in shown and "needs an Exotel account" in shown
        assert "Ringing" not in shown and "Next call" not in shown


def test_a_round_is_ringing_only_while_a_call_is_under_way(client, phone):
    assert "Ringing" in page(client, "changelist")
    phone.rings_out()
    shown = page(client, "changelist")
    assert "Ringing" not in shown and "Next call" in shown


def test_a_call_and_quote_from_before_terms_were_read_back_still_open(client, load, phone):
    call = phone.pick_up().talk(**ALL_IN).call
    assert {each["reader"] for each in call.turns.last().event["data"]["proposals"]} == {"parser"}
    for turn in call.turns.filter(event__type="Heard"):
        turn.event = {"version": 1, "type": "Said", "data": {"text": turn.heard}}
        turn.save()
    old = {"advance_percent": 50, "tolls_included": False, "gst_included": True, "conditions": []}
    Negotiation.objects.update(terms=old, total=None)
    assert replay(call)[-1].state.outcome == "agreed"
    assert client.get(reverse("admin:calls_call_change", args=[call.pk])).status_code == 200
    [row] = sheet(client, load)
    assert (row["Tolls"], row["Not known"]) == ("Extra (not confirmed)", "tolls and GST")
