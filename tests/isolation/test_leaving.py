"""What leaves Ori by other ways than a page: emails, the calendar feed and paid requests."""

from email import message_from_bytes, policy

import icalendar
import pytest
from django.urls import reverse
from django.utils import timezone

from knowledge.models import Collection, EmbeddingService, VectorSet
from outreach.models import Email, TextingSetup
from outreach.sending import emails
from outreach.threads import handover
from tenants.models import Membership
from tenants.scope import tenant_scope
from tests.isolation.routes import Visit
from tests.isolation.visiting import client_of, make


@pytest.fixture(autouse=True)
def in_scope(first):
    with tenant_scope(first.tenant):
        yield


def test_an_email_is_plain_text_with_only_its_own_headers(first, settings, mailoutbox):
    settings.EMAIL_HOST, now = "localhost", timezone.now()
    TextingSetup.objects.update(team_emails=["team@example.com"])
    Email.objects.all().delete()
    text = first.text("anything")
    handover.hand_over(first["Thread"], key="k", reason=text, now=now, trace={})
    emails.email_team(first.tenant, subject=text, body=text, now=now)
    for email in Email.objects.all():
        emails.send(email.pk, now=now)
    assert len(mailoutbox) == 2
    for sent in mailoutbox:
        received = message_from_bytes(sent.message().as_bytes(), policy=policy.default)
        assert "<script>" in received["Subject"]
        assert (received.get_content_type(), received["X-Evil"]) == ("text/plain", None)
        assert sent.recipients() == ["team@example.com"]


def test_the_calendar_feed_holds_only_its_own_business_and_properties(first, second, client):
    feed = client.get(reverse("calendar-feed", args=[first.tenant.feed_token]))
    assert first.fields_in(feed.text)
    assert not second.fields_in(feed.text)
    parts = icalendar.Calendar.from_ical(feed.content).walk()
    assert [each.name for each in parts if "X-EVIL" in each] == []


@pytest.mark.parametrize(("role", "pays"), [("agent", True), ("viewer", False)])
def test_a_viewers_search_is_not_sent_to_a_paid_embedding_service(first, role, pays):
    collection = first["Collection"]
    Collection.objects.update(mode=Collection.Mode.HYBRID)
    EmbeddingService.objects.update(url="https://embeddings.example")
    VectorSet.objects.update(is_live=True, service=first["EmbeddingService"])
    Membership.objects.filter(user=first.owner).update(role=role)
    search = reverse("admin:knowledge_collection_try_search", args=[collection.pk])
    like = reverse("ask:like", args=[collection.pk])
    for visit in Visit("GET", f"{search}?q=frost"), Visit("POST", like, {"text": "Pipes freeze."}):
        outcome = make(visit, client_of(first.owner))
        assert (outcome.status, bool(outcome.sent), bool(outcome.written)) == (200, pays, pays)
