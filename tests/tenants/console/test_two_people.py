"""Stale pages, and forms that are sent twice."""

import random
from datetime import date

import pytest
from django.contrib import admin
from django.test import Client, RequestFactory
from django_q.models import OrmQ

from outreach.models import Campaign, Prospect
from tenants.admin.base import ReadOnly, TenantAdmin
from tenants.console.repeated_forms import ALREADY
from tenants.console.stale_forms import Merging
from tenants.customers.contacts import merge
from tenants.models import (
    ApiKey,
    Appointment,
    BlockedTime,
    Change,
    Contact,
    MemberInvitation,
    Tenant,
    User,
)
from tenants.models.webhooks import Webhook
from tenants.privacy.retention import days_of, periods
from tenants.scheduling import booking
from tenants.scope import across_tenants
from tests.tenants.console.pages import OpenForm
from tests.tenants.diary import NOW, at, book, race


def two_open(client, url):
    return OpenForm(client, url), OpenForm(client, url)


@pytest.fixture
def settings_pages(owner, plumbing):
    return two_open(owner, f"/admin/tenants/tenant/{plumbing.pk}/change/")


def test_two_owners_save_different_fields_and_both_are_kept(settings_pages, plumbing):
    first, second = settings_pages
    theirs = {"greeting": "Hello there.", "texts_back": [], "service_area": "Ajax\r\nWhitby"}
    first.send(**theirs, **{"service_set-0-minutes": 45})
    second.send(job_minutes=90, **{"service_set-0-skill": "gas"})
    saved, service = Tenant.objects.get(), plumbing.service_set.first()
    assert (saved.greeting, saved.texts_back, saved.job_minutes) == ("Hello there.", False, 90)
    assert saved.service_area == ["Ajax", "Whitby"]
    assert (service.minutes, service.skill) == (45, "gas")
    assert "Greeting" not in Change.objects.first().what


def test_the_second_to_change_a_field_is_told_and_may_then_replace_it(settings_pages):
    first, second = settings_pages
    first.send(greeting="Hello there.", notice_hours=7)
    told = second.send(greeting="Good day.", job_minutes=90)
    assert "Someone else has just changed this to “Hello there.”" in told.text
    assert Tenant.objects.get().greeting == "Hello there."
    second.send()
    kept = Tenant.objects.values_list("greeting", "job_minutes", "notice_hours")
    assert kept.get() == ("Good day.", 90, 7)


def test_rows_that_someone_else_added_or_removed_stay_so(settings_pages, plumbing):
    page = settings_pages[0]
    plumbing.service_set.filter(
        pk__in=[page.data[f"service_set-{n}-id"][0] for n in (0, 1)]
    ).delete()
    plumbing.holiday_set.create(date=date(2027, 12, 25))
    services = plumbing.service_set.count()
    told = page.send(greeting="Good day.", **{"service_set-0-minutes": 45})
    assert "had removed one of the services that you changed" in told.text
    assert Tenant.objects.get().greeting == "Good day."
    assert plumbing.service_set.count() == services and plumbing.holiday_set.exists()


@pytest.mark.parametrize("seed", range(4))
def test_no_save_is_lost_without_a_word(owner, plumbing, seed):
    chance, fields = random.Random(seed), ["name", "address", "notes"]
    contact = Contact.objects.create(tenant=plumbing, name="Carol", notes="One\nTwo")
    pages = [OpenForm(owner, f"/admin/tenants/contact/{contact.pk}/change/") for _ in range(3)]
    expected = Contact.objects.values(*fields).get()
    for number, page in enumerate(pages):
        edit = {chance.choice(fields): f"Edit {number}"}
        if "Someone else has just changed" not in page.send(**edit).text:
            expected |= edit
        stored = Contact.objects.values(*fields).get()
        assert stored | {"notes": stored["notes"].replace("\r", "")} == expected


def test_a_time_that_was_left_alone_is_kept_in_its_own_zone(owner, plumbing):
    block = BlockedTime.objects.create(tenant=plumbing, starts_at=at(2, 9), ends_at=at(2, 12))
    first, second = two_open(owner, f"/admin/tenants/blockedtime/{block.pk}/change/")
    first.send(starts_at="2027-03-02T10:00")
    second.send(reason="Dentist")
    assert BlockedTime.objects.values_list("starts_at", "reason").get() == (at(2, 10), "Dentist")


def test_a_correction_does_not_move_a_booking_back(monday, owner, plumbing):
    booked = book(plumbing, at(2, 10))
    page = OpenForm(owner, f"/admin/tenants/appointment/{booked.pk}/amend/")
    booking.move(booked, starts_at=at(3, 11), now=NOW)
    page.send(job="Burst pipe")
    assert Appointment.objects.values_list("starts_at", "job").get() == (at(3, 11), "Burst pipe")


def test_a_move_from_the_week_is_told_of_another_move(monday, owner, plumbing):
    booked = book(plumbing, at(2, 10))
    url = f"/admin/tenants/appointment/{booked.pk}/amend/?starts_at=2027-03-04T09:00"
    page = OpenForm(owner, url)
    booking.move(booked, starts_at=at(3, 11), now=NOW)
    assert "changed this to “3 Mar 2027, 11:00 AM”" in page.send().text
    page.send()
    assert Appointment.objects.get().starts_at == at(4, 9)


def test_periods_saved_from_two_pages_are_both_kept(owner, plumbing):
    first, second = two_open(owner, "/admin/privacy/retention/")
    one, other, *_ = periods()
    first.send(**{one: 30})
    second.send(**{other: 60})
    assert [days_of(plumbing)[name] for name in (one, other)] == [30, 60]


def test_every_form_that_changes_a_row_merges(db):
    request = RequestFactory().get("/")
    request.user = User(is_staff=True, is_superuser=True)
    pages = [
        page
        for model, page in admin.site._registry.items()
        if (isinstance(page, TenantAdmin) and not isinstance(page, ReadOnly)) or model is User
    ]
    with across_tenants():
        forms = [
            each.form for page in pages for each in [page, *page.get_inline_instances(request)]
        ]
    assert len(forms) > 30 and [form for form in forms if not issubclass(form, Merging)] == []


@pytest.mark.parametrize(
    ("url", "given", "model", "lands_on"),
    [
        ("tenants/apikey/add/", {"name": "Website"}, ApiKey, "/admin/tenants/apikey/"),
        ("tenants/contact/add/", {"name": "Carol"}, Contact, "/timeline/"),
        ("team/", {"verb": "invite", "role": "agent"}, MemberInvitation, "/admin/team/"),
    ],
)
def test_a_reload_adds_nothing_and_a_fresh_page_does(owner, url, given, model, lands_on):
    page = OpenForm(owner, f"/admin/{url}")
    page.send(**given)
    again = page.send_again()
    assert model.objects.count() == 1 and ALREADY in again.text
    assert again.wsgi_request.path.endswith(lands_on)
    OpenForm(owner, f"/admin/{url}").send(**given)
    assert model.objects.count() == 2


def test_a_reload_does_not_replace_the_secret_that_was_just_copied(owner, plumbing):
    hook = Webhook.objects.create(tenant=plumbing, url="https://example.com/hook", topics=[])
    page = OpenForm(owner, f"/admin/tenants/webhook/{hook.pk}/replace_secret/")
    shown = page.send().text
    page.send_again()
    assert Webhook.objects.get().secret in shown


def test_a_refused_form_is_refused_again_on_a_reload(owner):
    page = OpenForm(owner, "/admin/tenants/apikey/add/")
    page.send(name="")
    assert "This field is required" in page.send_again().text


@pytest.mark.django_db(transaction=True)
def test_two_presses_at_once_add_one(owner, plumbing):
    page = OpenForm(owner, "/admin/tenants/contact/add/")

    def press(_):
        tab = Client()
        tab.cookies["sessionid"] = owner.cookies["sessionid"].value
        return tab.post(page.url, page.data | {"name": "Carol"}).status_code

    assert race(plumbing, 2, press) == [302, 302] and Contact.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_form_that_queues_slow_work_is_carried_out_once(owner, plumbing):
    campaign = Campaign.objects.create(tenant=plumbing, name="Spring", offer="Taps.")
    Prospect.objects.create(tenant=plumbing, number="+14165550151")
    page = OpenForm(owner, f"/admin/outreach/campaign/{campaign.pk}/review/")
    assert "1 added" in page.send(do="enrol").text
    assert ALREADY in page.send_again().text and OrmQ.objects.count() == 1


def test_a_visit_that_has_moved_is_not_cancelled_unawares(monday, owner, plumbing):
    booked = book(plumbing, at(2, 10))
    page = OpenForm(owner, f"/admin/tenants/appointment/{booked.pk}/cancel/")
    booking.move(booked, starts_at=at(3, 9), now=NOW)
    assert "has moved since" in page.send().text
    assert Appointment.objects.get().status == "booked"
    page.send()
    assert Appointment.objects.get().status == "cancelled"


def test_what_the_other_person_changed_is_not_recorded_again(settings_pages):
    first, second = settings_pages
    first.send(**{"openinghours_set-0-opens": "07:00"})
    second.send(**{"openinghours_set-0-closes": "18:00"})
    latest = Change.objects.latest("pk").what
    assert "Closes" in latest and "Opens" not in latest


def test_a_browser_s_line_endings_are_no_change(owner, plumbing):
    contact = Contact.objects.create(tenant=plumbing, name="Dana", notes="A dog\nA cat")
    OpenForm(owner, f"/admin/tenants/contact/{contact.pk}/change/").send(name="Dana Li")
    assert Change.objects.get().what == "Name: Dana → Dana Li"


def test_a_note_on_a_customer_who_was_merged_away_is_handed_back(owner, plumbing):
    kept, gone = (Contact.objects.create(tenant=plumbing, name=x) for x in ("Dana Li", "Dana"))
    page = OpenForm(owner, f"/admin/tenants/contact/{gone.pk}/change/")
    merge(kept, gone)
    answer = page.send(notes="Side gate sticks")
    assert "nothing was saved" in answer.text and "Side gate sticks" in answer.text
    assert list(answer.context["cl"].result_list) == [kept]
