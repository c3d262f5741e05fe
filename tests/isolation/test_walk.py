"""Every page, link, form, action and file of one business, tried by those who may not have it."""

import csv
import io
import re

import pytest
from django.urls import resolve

from calls.widget.passes import Pass
from knowledge.chat.readers import link_for
from tenants.booking_page.links import path_to
from tenants.models import Membership, Scoped
from tenants.scope import across_tenants
from tests.isolation.routes import AREAS, PAGES, Visit, paths_of
from tests.isolation.rows import SECRET
from tests.isolation.visiting import client_of, make

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("area", AREAS)]

# A widget shows these to anyone.
PUBLIC = {"embed/": {"Tenant.name", "Widget.welcome"}}
# Nothing there opens to a session: only to a signature or a link's token.
NO_SESSIONS = {"/", "whoami/", "calendar/", "b/", "twilio/", "exotel/"}


def faults(outcomes, *checks):
    found = [
        f"{outcome.visit}: {check.__name__} {fault}"
        for outcome in outcomes
        for check in (crashes, *checks)
        if (fault := check(outcome))
    ]
    return "\n".join(found)


def crashes(outcome):
    return outcome.status >= 500 and repr((outcome.response.exc_info or [0, outcome.status])[1])


def writes(outcome):
    return outcome.written


def sends(outcome):
    return outcome.sent


def touches(outcome):
    return outcome.touched


def tells_a_secret(outcome):
    return re.findall(rf".{{0,40}}(?:{SECRET}|/ask/join/(?!guessed))", outcome.text)[:1]


def runs_text(outcome):
    """Whatever a browser or a spreadsheet would take for more than text."""
    if "X-Evil" in outcome.response.headers or "\n" in "".join(outcome.response.headers.values()):
        return "in a header"
    if "spreadsheetml" in outcome.kind:
        return [cell.value for cell in outcome.cells if cell.data_type == "f"]
    if "csv" in outcome.kind:
        rows = csv.reader(io.StringIO(outcome.body.decode("utf-8-sig"), newline=""))
        return [cell for row in rows for cell in row if cell.startswith(("=", "+", "@"))]
    if outcome.page is None:
        return None
    scripted = "starts-with(name(), 'on') or starts-with(name(), 'x-') or name() = 'srcdoc'"
    found = outcome.page.xpath(
        "//evil | //*[@evil] | //script[not(@type = 'application/json')][contains(., 'evil')]"
        " | //*[starts-with(@href, 'javascript:evil') or starts-with(@src, 'javascript:evil')]"
        f' | //*[@*[{scripted}][contains(., "\' evil")]]'
    )
    return [(each.tag, str(dict(each.attrib))[:150]) for each in found[:2]]


def leaks_of(business, area):
    def leaks(outcome):
        listing = (getattr(outcome.response, "context_data", None) or {}).get("cl")
        rows = [row for row in listing.result_list if isinstance(row, Scoped)] if listing else []
        listed = {repr(r) for r in rows if getattr(r, r.tenant_column) == business.tenant.pk}
        return (business.fields_in(outcome.text) - PUBLIC.get(area, set())) | listed

    return leaks


@pytest.mark.smoke
def test_the_owner_sees_and_changes_things_and_text_stays_text(area, first, second, surveyed):
    """The control: with it passing, the other tests' requests are ones that can succeed."""
    outcomes = surveyed(area)

    def writes_on_a_get(outcome):
        return outcome.visit.method == "GET" and (outcome.written or outcome.sent)

    def shows_a_credential(outcome):
        return [each for each in first.credentials if each in outcome.text]

    checks = [runs_text, writes_on_a_get, shows_a_credential, leaks_of(second, area)]
    assert not (found := faults(outcomes, *checks)), found
    page = PAGES.get(area)
    if area in NO_SESSIONS or (page and not issubclass(page.model, Scoped)):
        return
    assert any(map(leaks_of(first, ""), outcomes))
    request = outcomes[0].response.wsgi_request
    with across_tenants():
        may_write = page.has_delete_permission(request) if page else area != "embed/"
    assert any(each.written for each in outcomes) or not may_write


@pytest.mark.smoke
def test_another_business_finds_nothing_and_changes_nothing(area, first, second, surveyed):
    visit = second["Visit"]
    own = {"visit": visit.pk, "visitor": visit.visitor, "origin": "https://example.com"}
    permit = Pass(key=second["Widget"].key, **own).sign()
    client = client_of(second.owner, headers={"Authorization": f"Bearer {permit}"})
    visits = [each.visit for each in surveyed(area)]
    visits += _from_their_own_pages(visits, first, second)
    outcomes = [make(each, client, watching=first) for each in visits]
    assert not (found := faults(outcomes, leaks_of(first, area), touches)), found


def _from_their_own_pages(visits, first, second):
    """The first's ids in a form of the second's, or beneath a parent of the second's."""
    for visit in list(visits):
        path, _, query = visit.url.partition("?")
        route = resolve(path).route
        if visit.button and "<" in route:
            for own in paths_of(route, second)[:1]:
                yield Visit("POST", f"{own}?{query}", visit.data, visit.button)
        elif route.count("<") > 1 and "<" not in path and not route.startswith("admin/r/"):
            ours, theirs = path.split("/"), paths_of(route, second)[0].split("/")
            cut = [i for i, part in enumerate(route.split("/"), 1) if "<" in part][-1]
            yield Visit(visit.method, "/".join(theirs[:cut] + ours[cut:]), visit.data)


def _demote(business, outcomes):
    """Returns the visits now closed to them. Their own papers and sources stay theirs to delete."""
    with across_tenants():
        Membership.objects.filter(user=business.owner).update(role="viewer")
    their_own = re.compile(r"/referee/.*/delete/")
    return [each.visit for each in outcomes if not their_own.fullmatch(each.visit.url)]


def test_a_viewer_changes_and_sends_nothing_and_reads_no_secret(area, first, surveyed):
    visits = _demote(first, surveyed(area))
    client = client_of(first.owner)

    def takes_a_form(outcome):
        """Rather than refuse it, even if it then finds fault with what was typed."""
        context = getattr(outcome.response, "context_data", None) or {}
        return outcome.visit.method == "POST" and "adminform" in context

    outcomes = [make(visit, client) for visit in visits]
    checks = [writes, sends, tells_a_secret, takes_a_form, runs_text]
    assert not (found := faults(outcomes, *checks)), found


def test_owning_another_business_gives_a_viewer_nothing_more(area, first, second, surveyed):
    visits = _demote(first, surveyed(area))
    with across_tenants():
        Membership.objects.create(tenant=second.tenant, user=first.owner, role="owner")
    client = client_of(first.owner)
    secrets = [
        *first.credentials,
        *(first.tenant.feed_token, first["ExotelAccount"].secret, link_for(first["Invitation"])),
        path_to(first["Appointment"]),
    ]

    def tells_its_secret(outcome):
        return [each for each in secrets if each in outcome.text]

    outcomes = [
        make(each, client, watching=first) for each in visits if "?" not in each.url or each.button
    ]
    assert not (found := faults(outcomes, touches, tells_its_secret)), found


def test_signed_out_there_is_nothing(area, first, second, surveyed):
    outcomes = [make(each.visit, client_of(None)) for each in surveyed(area)]
    checks = [leaks_of(first, area), leaks_of(second, area), writes, sends, tells_a_secret]
    assert not (found := faults(outcomes, *checks)), found
