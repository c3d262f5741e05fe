"""Calls in a customer's timeline, in search and on the first page, and the try-it buttons."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from calls.admin.calls import SEARCHED, live_calls
from calls.models import Call, Load, Widget
from tenants.accounts.access import WORKERS
from tenants.console import registry
from tenants.console.navigation import Place, Section, link, only_when
from tenants.console.registry import Entry, Panel, Trial
from tenants.console.search import matching
from tenants.models import Contact, Identity, Tenant


def entry_for(call: Call) -> Entry:
    collected = call.result
    who = collected.get("name") or collected.get("transporter")
    about = [collected.get(each) for each in ("job", "address", "notes", "load", "rate")]
    about += [call.get_trouble_display(), "Left a voicemail" if call.voicemail else ""]
    outcome = call.get_disposition_display() if call.ended_at else "Live"
    return Entry(
        title=f"Call {'to' if call.outbound else 'from'} {who}" if who else str(call),
        detail=" · ".join(filter(None, about)),
        url=reverse("admin:calls_call_change", args=[call.pk]),
        tenant=call.tenant,
        at=call.started_at,
        icon="call",
        tag="Test" if call.is_test else outcome,
        phone=collected.get("phone") or call.caller_number,
        simulated=call.channel == Call.Channel.SIMULATED,
    )


def _newest(calls: QuerySet[Call], limit: int) -> list[Entry]:
    return [entry_for(call) for call in calls.select_related("tenant").defer("state")[:limit]]


@registry.panel
def live(request: HttpRequest) -> Panel:
    url = reverse("admin:calls_call_changelist")
    return Panel("Live calls", "admin/calls/call/live_panel.html", {"live": live_calls()}, 20, url)


@registry.timeline
def their_calls(contact: Contact, limit: int) -> list[Entry]:
    """By caller ID, and by what was booked, for a caller who withheld theirs."""
    numbers = contact.identities.filter(kind=Identity.Kind.PHONE).values_list("value", flat=True)
    keys = contact.appointments.filter(key__regex="^call:[0-9a-f-]{36}:")
    booked_in = [key.split(":")[1] for key in keys.values_list("key", flat=True)]
    theirs = Q(caller_number__in=list(numbers)) | Q(pk__in=booked_in)
    return _newest(Call.objects.filter(theirs, tenant=contact.tenant_id, is_test=False), limit)


@registry.search("Calls")
def calls(request: HttpRequest, words: str, limit: int) -> list[Entry]:
    return _newest(Call.objects.filter(matching(words, SEARCHED)), limit)


@registry.search("Loads")
def loads(request: HttpRequest, words: str, limit: int) -> list[Entry]:
    found = Load.objects.filter(matching(words, ["origin", "destination", "goods", "reference"]))
    return [
        Entry(
            title=str(load),
            detail=f"{load.goods} · {load.truck} · {load.loading_on:%-d %b %Y}",
            url=reverse("admin:calls_load_change", args=[load.pk]),
            tenant=load.tenant,
            icon="local_shipping",
        )
        for load in found.select_related("tenant")[:limit]
    ]


def last_call(tenant: Tenant) -> Entry | None:
    return next(iter(_newest(Call.objects.filter(tenant=tenant), 1)), None)


registry.test_calls.append(last_call)


link(Place(Section.CALLS, "headset_mic", 90, "Studio"), "studio:home")
only_when(Section.FREIGHT, lambda: Load.objects.exists())


@registry.try_it("demo-plumbing")
def receptionist(tenant: Tenant) -> Trial:
    return Trial(
        title="Book a job by phone",
        text="Tell the receptionist about a leak. It offers real times, reads back and books.",
        button="Call the plumber",
        url=reverse("studio:home", query={"business": tenant.slug}),
        icon="call",
        order=10,
    )


@registry.try_it("demo-freight")
def negotiator(tenant: Tenant) -> Trial:
    load = Load.objects.filter(tenant=tenant, closed_at=None).first()
    return Trial(
        title="Haggle over freight in Hindi",
        text="Play a transporter and name your rate. Ori bargains, and never passes its ceiling.",
        button="Negotiate a load",
        url=reverse("studio:freight", query={"load": load.pk} if load else None),
        icon="local_shipping",
        order=30,
    )


@registry.try_it("demo-plumbing")
def website(tenant: Tenant) -> Trial | None:
    widget = Widget.objects.filter(tenant=tenant, is_active=True).first()
    if widget is None:
        return None
    return Trial(
        title="Visit the plumber's website",
        text="Chat or call from a web page, and ask Insights how each answer was made.",
        button="Open the widget",
        url=reverse("embed:preview", args=[widget.key]),
        icon="web",
        order=60,
        roles=WORKERS,
    )
