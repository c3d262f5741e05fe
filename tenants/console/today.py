"""The first page: what waits for a person, then each app's panels."""

from dataclasses import dataclass
from typing import Any

from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from tenants.accounts import audit
from tenants.accounts.access import WORKERS, holds_role
from tenants.console import registry
from tenants.console.pages import go_back, require
from tenants.console.registry import Entry, Queue
from tenants.models import Tenant

SHOWN = 4
BESIDE_THE_QUEUES = 50


@dataclass(frozen=True)
class Waiting:
    pk: Any
    entry: Entry
    may_clear: bool


def first_page(request: HttpRequest) -> dict[str, Any]:
    made = filter(None, (source(request) for source in registry.panels))
    drawn = [
        (panel, render_to_string(panel.template, dict(panel.context), request))
        for panel in sorted(made, key=lambda panel: panel.order)
    ]
    return needs_a_person(request) | {
        "beside": [(panel, html) for panel, html in drawn if panel.order < BESIDE_THE_QUEUES],
        "below": [(panel, html) for panel, html in drawn if panel.order >= BESIDE_THE_QUEUES],
    }


def needs_a_person(request: HttpRequest) -> dict[str, Any]:
    queues = sorted(registry.queues.values(), key=lambda queue: queue.order)
    heads = [head for queue in queues if (head := _head_of(queue, request))["count"]]
    notices = [
        notice
        for model_admin in admin.site._registry.values()
        if hasattr(model_admin, "needs_attention") and model_admin.has_view_permission(request)
        for notice in model_admin.needs_attention(request)
    ]
    return {
        "queues": heads,
        "notices": notices,
        "waiting": sum(head["count"] for head in heads) + len(notices),
        "several": Tenant.objects.count() > 1,
    }


def _head_of(queue: Queue[Any], request: HttpRequest) -> dict[str, Any]:
    rows = queue.rows()
    first = [
        Waiting(row.pk, queue.describe(row), holds_role(request.user, WORKERS, row.tenant_id))
        for row in rows.select_related("tenant")[:SHOWN]
    ]
    return {"queue": queue, "count": rows.count(), "first": first, "clears": bool(queue.clear)}


@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    return render(request, "admin/console/waiting.html", needs_a_person(request))


@require_POST
def clear(request: HttpRequest, name: str, pk: str) -> HttpResponse:
    queue = registry.queues.get(name)
    if queue is None or queue.clear is None:
        raise Http404
    model = queue.rows().model
    row = admin.site.get_model_admin(model).get_object(request, pk)
    if row is None:
        raise Http404
    user = require(request, WORKERS, row.tenant)
    if queue.rows().filter(pk=row.pk).exists():
        queue.clear(row, user)
        audit.record(row, queue.cleared, by=user)
        messages.success(request, queue.cleared)
    else:
        messages.info(request, "That had already been dealt with.")
    return go_back(request)
