import re

import pytest
from bs4 import BeautifulSoup

from outreach.models import Suppression
from tenants.api.admission import key_with
from tenants.models import (
    Appointment,
    BlockedTime,
    Calendar,
    Event,
    Identity,
    Membership,
    Tenant,
    TwilioAccount,
)
from tenants.scope import across_tenants, tenant_scope
from tests.tenants.diary import CALLER, DETAILS, NOW, at, book


@pytest.fixture
def submit(client, member):
    """Opens a page and posts its form as a browser would, with some fields changed."""
    client.force_login(member)

    def submit(path, **changes):
        page = BeautifulSoup(client.get(f"/admin/{path}/").text, "lxml")
        data = {}
        for field in page.select("form[novalidate] [name]:is(input, select, textarea)"):
            if field.name == "select":
                data[field["name"]] = (field.select_one("[selected]") or {}).get("value", "")
            elif field.get("type") == "checkbox":
                data[field["name"]] = "on" if field.has_attr("checked") else ""
            else:
                data[field["name"]] = field.get("value", field.text.strip())
        return client.post(f"/admin/{path}/", data | changes, follow=True)

    return submit


@pytest.fixture
def business(plumbing):
    return f"tenants/tenant/{plumbing.pk}/change"


def test_numbers_and_lists_are_taken_as_typed(submit, business):
    submit(
        business,
        owner_number="+1 (416) 555-0111",
        transfer_number="416.555.0112",
        dispatch_numbers="1-416-555-0113; 416 555 0113, +44 7400 123456",
        service_area="Ajax\r\n\r\n Pickering ,Whitby,",
    )
    saved = Tenant.objects.get()
    assert (saved.owner_number, saved.transfer_number) == ("+14165550111", "+14165550112")
    assert saved.dispatch_numbers == ["+14165550113", "+447400123456"]
    assert saved.service_area == ["Ajax", "Pickering", "Whitby"]


def test_numbers_are_read_in_the_country_just_chosen(submit, business):
    submit(business, region="GB", owner_number="07400 123456")
    assert Tenant.objects.get().owner_number == "+447400123456"


def test_mistakes_are_named_and_the_first_one_s_tab_opens(submit, business):
    mistakes = {
        "openinghours_set-0-closes": ("07:00", "Close later than you open"),
        "service_area": ("x" * 101, "at most 100"),
        "start_every_minutes": ("0", "greater than or equal to 5"),
        "owner_number": ("555-0101", "not a full phone number"),
        "on_call_numbers": ("416 555 0111 x22", "has an extension"),
    }
    response = submit(business, **{name: typed for name, (typed, _) in mistakes.items()})
    assert [says for _, says in mistakes.values() if says not in response.text] == []
    assert response.context["first_tab"] == 1


def test_a_forwarding_loop_is_pointed_out_on_saving(submit, business, client):
    assert "straight back to Ori" in submit(business, forwarding_number="416 555 0101").text
    assert "straight back to Ori" in client.get("/admin/").text


def test_an_owner_cannot_claim_a_number_or_add_a_member(submit, business, plumbing, staff):
    rows = {
        "number_set-TOTAL_FORMS": 2,
        "number_set-1-e164": "+14165550199",
        "membership_set-TOTAL_FORMS": 2,
        "membership_set-1-user": staff.pk,
        "membership_set-1-role": "owner",
    }
    submit(business, **rows)
    assert plumbing.number_set.count() == Membership.objects.count() == 1


@pytest.mark.slow
def test_staff_set_up_a_business_that_is_ready_to_book(submit, client, staff):
    client.force_login(staff)
    given = {"name": "Eel Electric", "slug": "eel", "owner_number": "416 555 0150"}
    given["number_set-TOTAL_FORMS"] = 1
    taken = submit("tenants/tenant/add", **given, **{"number_set-0-e164": "416 555 0100"})
    assert "already exists" in taken.text
    submit("tenants/tenant/add", **given, **{"number_set-0-e164": "416 555 0151"})
    with across_tenants():
        eel = Tenant.objects.get(number_set__e164="+14165550151")
        assert book(eel, at(2, 9)).status == "booked"


def test_a_secret_left_empty_is_kept(submit, business, plumbing):
    TwilioAccount.objects.create(tenant=plumbing, account_sid="AC" + "2" * 32, auth_token="old")
    submit(business, **{"twilioaccount_set-0-account_sid": "AC" + "3" * 32})
    assert TwilioAccount.objects.values_list("account_sid", "auth_token").get() == (
        "AC" + "3" * 32,
        "old",
    )
    submit(business, **{"twilioaccount_set-0-auth_token": "new"})
    assert TwilioAccount.objects.get().auth_token == "new"


@pytest.mark.django_db(transaction=True)
def test_a_calendar_is_tried_on_saving(submit, plumbing, httpserver, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    httpserver.expect_request("/van/").respond_with_data("", 401)
    given = {"kind": "caldav", "address": httpserver.url_for("/van/"), "secret": "pw"}
    response = submit("tenants/calendar/add", technician=plumbing.technician_set.get().pk, **given)
    assert "refused the credentials" in response.text

    change = f"tenants/calendar/{Calendar.objects.get().pk}/change"
    assert "Enter the key, password" in submit(change, address=httpserver.url_for("/other/")).text
    assert len(httpserver.log) == 1


def test_staff_cannot_mix_businesses_and_type_times_in_the_chosen_one_s_zone(
    submit, client, staff, plumbing, rival
):
    client.force_login(staff)
    block = {"tenant": rival.pk, "starts_at": "2027-07-06T09:00", "ends_at": "2027-07-06T10:00"}
    mixed = submit("tenants/blockedtime/add", **block, technician=plumbing.technician_set.get().pk)
    assert "belongs to another business" in mixed.text
    submit("tenants/blockedtime/add", **block)
    with tenant_scope(rival):
        submit(f"tenants/blockedtime/{BlockedTime.objects.get().pk}/change", reason="Dentist")
        assert BlockedTime.objects.get(reason="Dentist").starts_at.hour == 16


def test_an_owner_books_moves_and_cancels_by_hand(submit, client, member, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: NOW)
    client.logout()
    client.force_login(member)
    given = {**DETAILS, "starts_at": "2027-03-05T10:30", "caller_number": "416 555 0142"}
    submit("tenants/appointment/add", **given)
    booked = Appointment.objects.get()
    assert (booked.starts_at, booked.caller_number) == (at(5, 10, 30), CALLER)
    assert "That time is taken" in submit("tenants/appointment/add", **given).text
    submit(f"tenants/appointment/{booked.pk}/amend", starts_at="2027-03-05T11:00")
    assert Appointment.objects.get().starts_at == at(5, 11)
    submit(f"tenants/appointment/{booked.pk}/cancel")
    assert [event.kind.partition(".")[2] for event in Event.objects.all()] == [
        "booked",
        "moved",
        "cancelled",
    ]


@pytest.mark.parametrize(
    ("page", "given"),
    [
        ("blockedtime", {"starts_at": "2027-03-01T09:00", "ends_at": "9999-12-31T23:59"}),
        ("appointment", {**DETAILS, "starts_at": "0027-03-01T09:00"}),
    ],
)
def test_a_far_off_year_is_refused(submit, page, given):
    assert "Enter a year from 2000 to 2199" in submit(f"tenants/{page}/add", **given).text
    assert not BlockedTime.objects.exists() and not Appointment.objects.exists()


def test_a_duplicate_is_a_message_and_not_a_crash(submit):
    identity = {
        "identities-TOTAL_FORMS": 1,
        "identities-0-kind": "phone",
        "identities-0-value": "416-555-0142",
    }
    for path, given in [
        ("tenants/contact/add", {"name": "Priya", **identity}),
        ("outreach/suppression/add", {"number": "(416) 555-0142"}),
    ]:
        assert "already exists" not in submit(path, **given).text
        assert "already exists" in submit(path, **given).text
    assert Identity.objects.get().value == Suppression.objects.get().number == CALLER


def test_an_api_key_is_shown_once(submit, client):
    [secret] = re.findall(r"ori_[\w-]{40,}", submit("tenants/apikey/add", name="Website").text)
    assert key_with(secret).name == "Website"
    assert secret not in client.get("/admin/tenants/apikey/").text
