"""Run by today's code, inside a home that an earlier release made."""

from django.conf import settings
from django.contrib import admin
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from calls.conversation.turns import replay
from calls.models import Call
from knowledge.models.privacy import across_owners
from outreach.inbound.replying import answer
from outreach.models import Thread
from referee.models import Paper
from tenants.models import User
from tenants.scope import tenant_scope
from tests.outreach.phone import Phone

EACH_KIND = 3


def faults(session, key):
    """Each page that does not open, and each call that neither replays nor shows."""
    settings.ALLOWED_HOSTS.append("testserver")
    operator, owner = Client(raise_request_exception=False), Client()
    operator.force_login(User.objects.create_superuser("looking"))
    owner.cookies["sessionid"] = session
    visits = [(operator, path) for path in _pages()]
    visits += [
        (owner, "/admin/"),
        (Client(headers={"Authorization": f"Bearer {key}"}), "/api/v1/appointments"),
    ]
    with across_owners():
        papers = Paper.objects.filter(tenant__slug="demo-plumbing")
        visits += [(owner, paper.get_absolute_url()) for paper in papers]
    found = [
        f"{path}: {status}"
        for client, path in visits
        if (status := client.get(path, follow=True).status_code) != 200
    ]
    for call in Call.objects.exclude(tenant__slug="every-row").exclude(turns=None):
        with tenant_scope(call.tenant):
            steps, turns = replay(call), list(call.turns.all())
        page = operator.get(reverse("admin:calls_call_change", args=[call.pk])).text
        if any(escape(words) not in page for turn in turns for words in (turn.heard, turn.said)):
            found.append(f"{call.pk} does not show")
        if call.is_freight and [step.rule for step in steps] != [turn.rule for turn in turns]:
            found.append(f"{call.pk} replays otherwise")
    return found


def _pages():
    yield from (reverse(f"admin:{name}") for name in ("index", "week", "settings", "start"))
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"{name}_changelist")
        rows = model._default_manager.values_list("pk", flat=True)
        for pk in {*rows.order_by("pk")[:EACH_KIND], *rows.order_by("-pk")[:EACH_KIND]}:
            yield reverse(f"{name}_change", args=[pk])


def carry_on(number, words):
    """What Ori knows after one more text on a thread that the release began."""
    thread = Thread.objects.get(address=number)
    with tenant_scope(thread.tenant):
        phone = Phone(thread.tenant, number, now=thread.active_at)
        phone.writes(words)
        answer(phone.thread, now=phone.now)
        return phone.thread.state["details"]
