from typing import Any, Literal
from urllib.parse import urlsplit
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt, xframe_options_sameorigin
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field

from calls.models import Exchange, Visit, Widget
from calls.studio.messages import LONGEST_LINE
from calls.widget import insights, reception, showing
from calls.widget.appearance import ink_on
from calls.widget.guards import Problem, body_of, for_guests, for_messages, public
from calls.widget.passes import Guest, Pass, active_widget
from calls.widget.replying import reply_to
from ori.dialogue.readers.urgency import hear_concern, plain_hazard
from ori.net.ice import ice_servers
from tenants.accounts.access import WORKERS, holds_role
from tenants.scope import tenant_scope


class Arrival(BaseModel):
    token: str = ""
    visitor: UUID = Field(default_factory=uuid4)


class Look(BaseModel):
    action: Literal["viewed", "opened"]
    means: Literal["mouse", "keyboard", "touch"]


@require_POST
@public
def enter(request: HttpRequest, key: str) -> HttpResponse:
    """Give a listed website's page a pass, or renew the one that it has."""
    widget, origin = _widget(key), request.headers.get("Origin", "")
    ours = {request.get_host(), urlsplit(settings.ORI_PUBLIC_URL).netloc}
    user_id = request.user.pk if origin.partition("://")[2] in ours else None
    arrival = body_of(request, Arrival)
    permit = Pass(key=key, visit=uuid4(), visitor=arrival.visitor, origin=origin, user_id=user_id)
    if not permit.opens(widget):
        raise Problem(403, "This website is not on the widget's list.")
    held = Pass.read(arrival.token)
    if held and (held.key, held.origin, held.user_id) == (key, origin, user_id):
        permit = held
    welcome = {
        "token": permit.sign(),
        "visitor": permit.visitor,
        "business": widget.tenant.name,
        "colour": widget.colour,
        "ink": ink_on(widget.colour),
    }
    return JsonResponse(welcome, headers={"Access-Control-Allow-Origin": origin})


@require_safe
@xframe_options_exempt
@public
def frame(request: HttpRequest, key: str) -> HttpResponse:
    """The chat itself. Browsers show it only inside a listed website, and it holds no secret."""
    widget = _widget(key)
    with tenant_scope(widget.tenant):
        context = {"widget": widget, "ink": ink_on(widget.colour), "longest_line": LONGEST_LINE}
        response = render(request, "embed/frame.html", context)
    ancestors = " ".join(["'self'", *widget.origins])
    response["Content-Security-Policy"] = f"default-src 'self'; frame-ancestors {ancestors}"
    return response


@require_safe
@never_cache
@xframe_options_sameorigin
@login_required
def preview(request: HttpRequest, key: str) -> HttpResponse:
    widget = get_object_or_404(Widget, key=key)
    # The preview spends the widget's budget, which a viewer may not do.
    if not holds_role(request.user, WORKERS, widget.tenant_id):
        raise PermissionDenied
    return render(request, "embed/preview.html", {"widget": widget})


@require_safe
@for_guests
def conversation(request: HttpRequest, guest: Guest) -> dict[str, Any]:
    return showing.conversation(Visit.objects.filter(pk=guest.permit.visit).first())


@require_POST
@for_messages
def say(guest: Guest, text: str) -> dict[str, Any]:
    reply_to(guest, text)
    return showing.conversation(guest.visit())


@require_POST
@for_guests
def end(request: HttpRequest, guest: Guest) -> dict[str, Any]:
    """Leave a booking or a message unfinished, as hanging up would."""
    visit = get_object_or_404(Visit, pk=guest.permit.visit)
    reception.end_typed_call(visit)
    return showing.conversation(visit)


@require_POST
@for_guests
def dial(request: HttpRequest, guest: Guest) -> dict[str, Any]:
    if not guest.widget.takes_calls:
        raise Problem(403, "Calls are not taken here.")
    return {"token": guest.permit.sign(), "iceServers": ice_servers()}


@require_POST
@for_guests
def look(request: HttpRequest, guest: Guest, exchange_id: int) -> dict[str, Any]:
    exchange, seen = _own_answer(guest, exchange_id), body_of(request, Look)
    insights.note_look(exchange, seen.action, seen.means)
    return {}


@require_POST
@for_messages
def ask(guest: Guest, text: str, exchange_id: int) -> dict[str, Any]:
    exchange, concern = _own_answer(guest, exchange_id), hear_concern(text)
    if plain_hazard(text) or (concern.hazard and concern.is_sure):
        raise Problem(422, "This box only explains an answer.")  # The advice is put before it.
    return showing.insight(insights.ask(exchange, text))


def _widget(key: str) -> Widget:
    widget = active_widget(key)
    if widget is None:
        raise Http404
    return widget


def _own_answer(guest: Guest, exchange_id: int) -> Exchange:
    return get_object_or_404(Exchange, pk=exchange_id, visit=guest.permit.visit)
