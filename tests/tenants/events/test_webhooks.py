import base64
import hmac
import json
import socketserver
import threading
import time
from contextlib import suppress
from datetime import timedelta
from itertools import chain, repeat
from unittest.mock import patch

import pytest
from django.urls import reverse
from django.utils import timezone
from werkzeug import Response

from calls.models import Call
from outreach.threads import handover
from outreach.threads.lookup import thread_for
from tenants.events import outbox, webhooks
from tenants.models import Membership
from tenants.models.webhooks import Topic, Webhook, WebhookDelivery
from tenants.scheduling import booking
from tenants.scope import tenant_scope
from tests.tenants.api.samples import CUSTOMER


class Receiver:
    def __init__(self, server):
        self.url, self.status, self.posts = server.url_for("/hook"), 204, []
        server.expect_request("/hook").respond_with_handler(self._take)

    def _take(self, request):
        self.posts.append((request.headers, request.get_data()))
        return Response(status=self.status, headers={"Location": self.url})

    @property
    def news(self):
        return [json.loads(body) for _, body in self.posts]


@pytest.fixture
def receiver(httpserver, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    return Receiver(httpserver)


@pytest.fixture
def webhook(plumbing, receiver):
    return Webhook.objects.create(tenant=plumbing, url=receiver.url, topics=Topic.values)


@pytest.fixture
def settle(plumbing, eager_tasks, django_capture_on_commit_callbacks):
    def run(work=lambda: outbox.deliver_pending(plumbing)):
        with django_capture_on_commit_callbacks(execute=True):
            work()

    return run


def book(tenant):
    now = timezone.now()
    details = {"name": "Dana", "phone": "", "address": "", "job": "", "caller_number": ""}
    last = booking.open_slots(tenant, now)[-1]
    return booking.book(tenant, key=str(now), starts_at=last, now=now, **details)


def finish_call(tenant, channel="phone", disposition="declined"):
    call = Call.objects.create(tenant=tenant, channel=channel, disposition=disposition)
    outbox.publish(tenant, "call.finished", call=str(call.pk))


def test_the_signature_covers_the_id_the_time_and_the_body(webhook, receiver, plumbing, settle):
    booked = book(plumbing)
    settle()
    [(headers, body)] = receiver.posts
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    expected = hmac.digest(base64.b64decode(webhook.secret[6:]), signed, "sha256")
    assert headers["webhook-signature"] == f"v1,{base64.b64encode(expected).decode()}"
    news = json.loads(body)
    assert (news["id"], news["type"]) == (headers["webhook-id"], "appointment.booked")
    assert (
        news["data"]["appointment"]["starts_at"]
        == booked.starts_at.astimezone(plumbing.zone).isoformat()
    )


def test_calls_and_handovers_are_announced(webhook, receiver, plumbing, settle):
    finish_call(plumbing, disposition="transferred")
    thread = thread_for(plumbing, CUSTOMER)
    handover.hand_over(thread, key="k", reason="A complaint.", now=timezone.now(), trace={})
    settle()
    assert [(each["type"], each["data"].get("reason")) for each in receiver.news] == [
        ("call.finished", None),
        ("handover.requested", "Transferred"),
        ("handover.requested", "A complaint."),
    ]


def test_nothing_is_sent_of_simulations_or_a_rival(webhook, plumbing, rival, settle):
    finish_call(plumbing, channel="simulated", disposition="transferred")
    played = thread_for(plumbing, CUSTOMER)
    played.in_studio = True
    played.save()
    handover.call_for_a_person(played, "A rehearsal.", timezone.now())
    with tenant_scope(plumbing, rival):
        book(rival)
        outbox.deliver_pending(rival)
    settle()
    assert not WebhookDelivery.objects.exists()


@pytest.mark.parametrize("change", [{"is_active": False}, {"topics": [Topic.RATE_AGREED]}])
def test_a_webhook_gets_only_what_it_asked_for(webhook, plumbing, settle, change):
    Webhook.objects.update(**change)
    book(plumbing)
    settle()
    assert not WebhookDelivery.objects.exists()


@pytest.mark.parametrize("status", [500, 307])
def test_the_sweep_retries_ever_later_and_then_gives_up(
    webhook, receiver, plumbing, settle, status
):
    receiver.status = status
    finish_call(plumbing)
    settle()
    waits = []
    while (row := WebhookDelivery.objects.get()).due_at:
        waits.append(row.due_at - row.tried_at)
        for moment in (row.due_at - timedelta(seconds=1), row.due_at):
            with patch("django.utils.timezone.now", return_value=moment):
                settle(webhooks.sweep)
    assert (row.status, len(receiver.posts), waits) == ("failed", 8, webhooks.WAITS)
    assert len({(headers["webhook-id"], body) for headers, body in receiver.posts}) == 1
    assert len({headers["webhook-timestamp"] for headers, _ in receiver.posts}) == 8


def test_a_lost_task_and_a_dead_worker_lose_nothing(webhook, receiver, plumbing, settle):
    finish_call(plumbing)
    outbox.deliver_pending(plumbing)
    with patch.object(webhooks, "_post", side_effect=SystemExit), pytest.raises(SystemExit):
        webhooks.send_next(webhook.pk, timezone.now())
    Webhook.objects.update(busy_until=timezone.now() + webhooks.LEASE)
    settle(webhooks.sweep)
    assert receiver.posts == []
    with patch("django.utils.timezone.now", return_value=timezone.now() + webhooks.LEASE):
        settle(webhooks.sweep)
        settle(webhooks.sweep)
    assert len(receiver.posts) == 1


def test_a_private_address_is_refused_when_saved_and_when_sent(
    webhook, receiver, settings, client, member
):
    settings.ORI_ALLOW_PRIVATE_URLS = False
    assert "private address" in webhooks.send_test(webhook, timezone.now()).outcome
    client.force_login(member)
    form = {"url": receiver.url, "topics": Topic.values}
    assert "private address" in client.post(reverse("admin:tenants_webhook_add"), form).text
    assert (receiver.posts, Webhook.objects.count()) == ([], 1)


def test_an_owner_tests_and_sends_again(webhook, receiver, client, member, settle):
    client.force_login(member)
    receiver.status = 503
    page = client.post(reverse("admin:tenants_webhook_test", args=[webhook.pk]), follow=True).text
    assert "did not take it. HTTP 503" in page
    assert webhook.secret not in page
    row = WebhookDelivery.objects.get(status="failed", due_at=None)

    receiver.status = 200
    again = reverse("admin:tenants_webhookdelivery_again", args=[row.pk])
    assert "took it: HTTP 200" in client.post(again, follow=True).text
    selected = {"action": "send_selected_again", "_selected_action": row.pk}
    settle(lambda: client.post(reverse("admin:tenants_webhookdelivery_changelist"), selected))
    assert [each["id"] for each in receiver.news] == [str(row.reference)] * 3

    client.post(reverse("admin:tenants_webhook_delete", args=[webhook.pk]), {"post": "yes"})
    assert not WebhookDelivery.objects.exists()


@pytest.mark.parametrize("whose", ["agent", "rival"])
def test_nobody_else_can(webhook, receiver, client, member, rival, plumbing, whose):
    row = webhooks.send_test(webhook, timezone.now())
    Membership.objects.update(**{"tenant": rival} if whose == "rival" else {"role": "agent"})
    client.force_login(member)
    for name, pk in [
        ("webhook_test", webhook.pk),
        ("webhook_replace_secret", webhook.pk),
        ("webhookdelivery_again", row.pk),
    ]:
        assert client.post(reverse(f"admin:tenants_{name}", args=[pk])).status_code in (403, 404)
    assert (len(receiver.posts), Webhook.objects.get().secret) == (1, webhook.secret)


@pytest.mark.parametrize(
    ("scheme", "opening"),
    [("http", b""), ("http", b"HTTP/1.1 200 OK\r\nX-Slow: "), ("https", b"\x16\x03\x03\x40\x00")],
    ids=["status line", "headers", "handshake"],
)
def test_a_receiver_that_drips_its_answer_is_cut_off(webhook, monkeypatch, scheme, opening):
    finished = threading.Event()

    class Dripping(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                for piece in chain([opening], repeat(b"x", 1000)):
                    self.request.sendall(piece)
                    time.sleep(0.02)
                finished.set()

    monkeypatch.setattr(webhooks, "TIMEOUT_S", 0.3)
    with socketserver.TCPServer(("127.0.0.1", 0), Dripping) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        webhook.url = f"{scheme}://127.0.0.1:{server.server_address[1]}/"
        sent = webhooks.send_test(webhook, timezone.now())
    assert (sent.status, sent.outcome) == ("failed", "No answer in 0.3 seconds.")
    assert not finished.is_set()
