"""The studio's page for ringing the receptionist."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from calls.studio.forms import DEFAULT_CALLER, DialForm
from calls.studio.messages import LONGEST_LINE
from calls.studio.tickets import Ticket
from ori.net.ice import ice_servers
from tenants.accounts.access import OWNERS, WORKERS, holds_role
from tenants.business.twilio_account import twilio_for
from tenants.console.switcher import named_or_chosen
from tenants.models import Service, Tenant


def suggestions_for(tenant: Tenant) -> dict[str, list[str]]:
    """Things a caller might say to this business, by what Ori has just asked."""
    town = f", {tenant.towns[0]}" if tenant.towns else ""
    services = Service.objects.filter(tenant=tenant)[:2]
    jobs = [f"I need help with {service.name.lower()}" for service in services]
    return {
        "job": [
            *(jobs or ["I'd like to book a visit"]),
            "What are your hours?",
            "How much will it cost?",
            "I can smell gas",
        ],
        "name": ["Dana Whitfield", f"I'm Dana Whitfield, at 42 Maple Avenue{town}"],
        "phone": ["This number is fine", "Use 416 555 0188"],
        "address": [f"42 Maple Avenue{town}", "How much will it cost?"],
        "time": ["The first one", "Any morning except Monday", "Next Thursday at two"],
        "confirm": ["Yes, that's right", "Yes, but it's unit 4", "No, it's 44 Maple Avenue"],
        "check": ["Yes", "No"],
        "other": ["No thanks, that's all", "Can I speak to a person?"],
    }


@require_safe
@never_cache
@login_required
def home(request: HttpRequest) -> HttpResponse:
    businesses, chosen = list(Tenant.objects.all()), named_or_chosen(request)
    if not businesses:
        return render(request, "studio/home.html")
    # A business with no hours or no services has nothing to book: a poor first call.
    bookable = Tenant.objects.filter(openinghours_set__isnull=False, service_set__isnull=False)
    tenant = chosen or bookable.first() or businesses[0]
    context = {
        "businesses": businesses,
        "tenant": tenant,
        "may_call": holds_role(request.user, WORKERS, tenant.pk),
        "is_owner": holds_role(request.user, OWNERS, tenant.pk),
        "sends_texts": twilio_for(tenant) is not None,
        "default_caller": DEFAULT_CALLER,
        "longest_line": LONGEST_LINE,
        "suggestions": suggestions_for(tenant),
    }
    return render(request, "studio/home.html", context)


@require_POST
@login_required
def dial(request: HttpRequest, slug: str) -> HttpResponse:
    """Hand out the token with which the call socket starts a call."""
    tenant = get_object_or_404(Tenant, slug=slug)
    # Even a test takes a voice worker and spends the budget, which a viewer may not do.
    if request.user.pk is None or not holds_role(request.user, WORKERS, tenant.pk):
        raise PermissionDenied
    form = DialForm(request.POST, tenant=tenant, user=request.user)
    if not form.is_valid():
        return JsonResponse({"error": next(iter(form.errors.values()))[0]}, status=400)
    ticket = Ticket(tenant_id=tenant.pk, user_id=request.user.pk, **form.cleaned_data)
    return JsonResponse({"token": ticket.sign(), "iceServers": ice_servers()})
