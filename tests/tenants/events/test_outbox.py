from collections import defaultdict

import pytest
from kombu.exceptions import OperationalError

from outreach.models import Message
from tenants.events import outbox
from tenants.models import Event, Holiday
from tests.tenants.diary import at, book


@pytest.mark.django_db(transaction=True)
def test_with_the_broker_down_the_booking_stands_and_the_sweep_texts_once(plumbing, monkeypatch):
    def broker_down(*args):
        raise OperationalError

    monkeypatch.setattr(outbox.deliver_events, "delay", broker_down)
    assert book(plumbing, at(2, 10)).status == "booked"
    assert not Message.objects.exists()
    outbox.sweep()
    outbox.sweep()
    assert Message.objects.count() == 2


def test_a_failing_handler_is_undone_and_holds_nothing_up(plumbing, monkeypatch):
    def half_done(event):
        Holiday.objects.create(tenant=plumbing, date="2027-03-02")
        raise RuntimeError("no good")

    seen = []
    monkeypatch.setattr(outbox, "_handlers", defaultdict(list, bad=[half_done], good=[seen.append]))
    outbox.publish(plumbing, "bad")
    good = outbox.publish(plumbing, "good")
    outbox.deliver_pending(plumbing)
    assert seen == [good]
    assert not Holiday.objects.exists()
    assert "no good" in Event.objects.get(delivered_at=None).last_error
