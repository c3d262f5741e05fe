"""The studio page on which a person plays the transporter."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from calls.loads.lanes import fix_ladder, ladder_for
from calls.models import Load, Negotiation, Transporter
from calls.negotiation.ladder import Ladder, LadderError
from calls.speech import hindi_setup
from calls.studio.messages import LONGEST_LINE
from calls.studio.tickets import Ticket
from ori.net.ice import ice_servers
from tenants.accounts.access import WORKERS, holds_role
from tenants.console.switcher import named_or_chosen

LOADS_LISTED = 30


class PlayForm(forms.Form):
    transporter = forms.ModelChoiceField[Transporter](None, required=False)
    lying_model = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, load: Load) -> None:
        super().__init__(data)
        self.fields["transporter"].queryset = _playable(load)  # type: ignore[attr-defined]


@require_safe
@never_cache
@login_required
def home(request: HttpRequest) -> HttpResponse:
    ladders = {}
    latest = Load.objects.select_related("tenant").order_by("-closed_at", "-created_at", "-id")
    chosen = request.GET.get("load", "")
    asked_for = list(latest.filter(pk=chosen)) if chosen.isdecimal() else []
    if chosen and not asked_for:
        raise Http404
    if tenant := asked_for[0].tenant if asked_for else named_or_chosen(request):
        latest = latest.filter(tenant=tenant)
    for each in [*asked_for, *latest[:LOADS_LISTED]]:
        with suppress(LadderError):
            ladders[each] = ladder_for(each)
    load = next(iter(ladders), None)
    if load is None:
        return render(request, "studio/freight.html", {"business": tenant})
    context = {
        "loads": list(ladders),
        "load": load,
        "ladder": asdict(ladders[load]),
        "tenant": load.tenant,
        "transporters": _playable(load),
        "hears_locally": "hearing" not in hindi_setup.hosted_jobs(load.tenant),
        "may_call": holds_role(request.user, WORKERS, load.tenant_id),
        "longest_line": LONGEST_LINE,
        "suggestions": suggestions_for(ladders[load], load),
    }
    return render(request, "studio/freight.html", context)


@require_POST
@login_required
def dial(request: HttpRequest, load_id: int) -> HttpResponse:
    """Hand out the token with which the call socket starts a negotiation."""
    load = get_object_or_404(Load, pk=load_id)
    if request.user.pk is None or not holds_role(request.user, WORKERS, load.tenant_id):
        raise PermissionDenied
    form = PlayForm(request.POST, load=load)
    if not form.is_valid():
        return JsonResponse({"error": "This load takes no more quotes. Reload."}, status=400)
    negotiation = None
    try:
        ladder_for(load)
    except LadderError as error:
        return JsonResponse({"error": str(error)}, status=400)
    if transporter := form.cleaned_data["transporter"]:
        fix_ladder(load, timezone.now())
        negotiation, _ = Negotiation.objects.get_or_create(
            tenant=load.tenant, load=load, transporter=transporter
        )
    ticket = Ticket(
        tenant_id=load.tenant_id,
        user_id=request.user.pk,
        caller_number="",
        lying_model=form.cleaned_data["lying_model"],
        load_id=load.pk,
        negotiation_id=negotiation.pk if negotiation else None,
        is_real=negotiation is not None,
    )
    return JsonResponse({"token": ticket.sign(), "iceServers": ice_servers()})


def _playable(load: Load) -> Any:
    """Only a demo business lets a played call stand as a transporter's quote."""
    everyone = Transporter.objects.filter(tenant=load.tenant_id)
    return everyone if load.tenant.is_demo and not load.closed_at else everyone.none()


def suggestions_for(ladder: Ladder, load: Load) -> dict[str, list[str]]:
    """Things a transporter might say, by what Ori has just asked."""
    high = ladder.ceiling * 115 // 100 // 1000 + 1
    fair = ladder.ceiling // 500 * 500
    per_ton = round(ladder.ceiling / float(load.tonnes), -2)
    return {
        "truck": [
            "Haan ji, gaadi hai",
            "Maal kya hai?",
            "Gaadi nahi hai",
            "Abhi busy hoon, kal phone karna",
        ],
        "rate": [
            f"{high} hazaar lagega",
            f"{high}",
            f"{per_ton:.0f} per ton",
            f"{high} se {high + 3} hazaar",
        ],
        "check": ["Haan", "Nahi"],
        "offer": ["Nahi, itne mein nahi hoga", f"{fair} kar do", "Theek hai, chalega"],
        "best": [f"{fair} last hai", f"{high} hazaar se kam nahi hoga"],
        "confirm": ["Haan, sahi hai", "Nahi"],
        "tolls": ["Toll shaamil hai", "Toll aapko nahi dena", "Toll alag, 2000 rupaye"],
        "gst": ["GST nahi lagega", "GST alag hai", "5 percent alag"],
        "advance": ["50 percent advance", "Poora payment delivery ke baad"],
        "conditions": ["Nahi, bas", "Unloading usi din honi chahiye"],
        "callback": ["Kal subah gyarah baje", "Ek ghante baad"],
    }
