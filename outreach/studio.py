"""The studio's texting page, where someone plays the customer with no Twilio account."""

import re
from uuid import uuid4

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ori.dialogue.readers.optout import Keyword, keyword
from ori.files.plaintext import tidy
from ori.language.phone_numbers import is_fictional
from ori.language.phones import hear_phone
from outreach.compliance.wording import MAX_BODY
from outreach.inbound.receiving import PERSON_BUTTON, Inbound, receive
from outreach.models import Channel, Email, Message, TextingSetup, Thread
from outreach.models.setup import setup_for
from outreach.threads import timeline
from tenants.accounts.access import OWNERS, WORKERS, holds_role
from tenants.business.twilio_account import twilio_for
from tenants.console.switcher import named_or_chosen
from tenants.models import Tenant

SPARE_NUMBERS = [f"+1{area}55501{n:02}" for area in (647, 437, 905) for n in range(99, -1, -1)]
TEXTS_SHOWN = 5
SUGGESTIONS = {
    TextingSetup.Books.CALL: ["How much is a website?", "Can I book a call?"],
    TextingSetup.Books.VISIT: ["Do you offer a warranty?", "Can you stop by tomorrow?"],
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def texts(request: HttpRequest) -> HttpResponse:
    if (tenant := _business(request)) is None:
        return render(request, "texting/studio.html")
    channel = Channel.WHATSAPP if request.GET.get("channel") == Channel.WHATSAPP else Channel.SMS
    is_real, is_owner = bool(request.GET.get("real")), holds_role(request.user, OWNERS, tenant.pk)
    if not (typed := tidy(request.GET.get("from", ""))):
        return redirect(_page(tenant, _spare_number(tenant), channel, is_real))
    number = hear_phone(typed, tenant.region) or ""
    may_play = holds_role(request.user, WORKERS, tenant.pk)
    body = request.POST.get("say") or request.POST.get("body", "")
    problem = _problem(tenant, number, body, is_real)
    if request.method == "POST":
        if not may_play or (is_real and not is_owner):
            raise PermissionDenied
        if not problem:
            _play(request, tenant, number, channel, body, is_real)
            return redirect(_page(tenant, number, channel, is_real))

    context = {
        "businesses": Tenant.objects.all(),
        "tenant": tenant,
        "number": number or typed,
        "channel": channel,
        "channels": Channel.choices,
        "problem": problem,
        "may_play": may_play,
        "is_owner": is_owner,
        "is_real": is_real,
        "key": uuid4().hex,
        "longest": MAX_BODY,
        "suggestions": SUGGESTIONS[TextingSetup.Books(setup_for(tenant).books)],
        "emails": Email.objects.filter(tenant=tenant, body__contains=number or typed)[:3],
    }
    if thread := Thread.objects.filter(tenant=tenant, address=number).first():
        context |= timeline.context_for(thread, timezone.now())
        context["texts"] = Message.objects.filter(
            recipient=Message.Recipient.DISPATCH, key__startswith=f"thread:{thread.pk}:"
        ).reverse()[:TEXTS_SHOWN]
    with timezone.override(tenant.zone):
        return render(request, "texting/studio.html", context)


def _business(request: HttpRequest) -> Tenant | None:
    set_up = Tenant.objects.filter(textingsetup_set__isnull=False)
    return named_or_chosen(request) or set_up.first() or Tenant.objects.first()


def _page(tenant: Tenant, number: str, channel: Channel, is_real: bool) -> str:
    query = {"business": tenant.slug, "from": number, "channel": channel}
    return reverse("studio-texts", query=query | ({"real": "on"} if is_real else {}))


def _spare_number(tenant: Tenant) -> str:
    taken = Thread.objects.filter(tenant=tenant, address__in=SPARE_NUMBERS)
    used = set(taken.values_list("address", flat=True))
    return next((number for number in SPARE_NUMBERS if number not in used), SPARE_NUMBERS[0])


def _problem(tenant: Tenant, number: str, body: str, is_real: bool) -> str:
    """Playing a part must never text a real person, or take back their opt-out."""
    if not number:
        return "That is not a full phone number."
    if len(body) > MAX_BODY:
        return f"A text holds at most {MAX_BODY} characters."
    if is_fictional(number):
        return ""
    if not is_real:
        return "A test is played from a fictional number: 555-0100 to 555-0199."
    if twilio_for(tenant):
        return "This business sends real texts, so play a fictional number: 555-0100 to 555-0199."
    return "Only its owner can opt a real number back in." if keyword(body) is Keyword.START else ""


def _play(
    request: HttpRequest, tenant: Tenant, number: str, channel: Channel, body: str, is_real: bool
) -> None:
    pressed = PERSON_BUTTON in request.POST
    key = re.sub(r"\W", "", request.POST.get("key", ""))[:32] or uuid4().hex
    if pressed or body.strip():
        inbound = Inbound(
            sid=f"studio{key}",
            sender=number,
            to=tenant.line,
            body="Talk to a person" if pressed else body,
            channel=channel,
            button=PERSON_BUTTON if pressed else "",
            in_studio=is_fictional(number),
            is_test=not is_real,
        )
        receive(tenant, inbound, timezone.now())


urlpatterns = [path("", texts, name="studio-texts")]
