"""A business's rules, as its owner sets them under Settings → Business."""

from datetime import date, time

import pytest
from django.contrib.admin.utils import flatten_fieldsets

from tenants.admin.business import BusinessAdmin, ServiceInline, TechnicianInline
from tenants.business_file.exporting import settings_of
from tenants.models import Change, OnCall, Service, Technician, Tenant, Transfer
from tests.tenants.admin.test_forms import business, submit  # noqa: F401
from tests.tenants.diary import at, book


@pytest.fixture
def save(submit, business):  # noqa: F811
    return lambda changes=None: submit(business, **changes or {})


def row(rows, number, /, **fields):
    return {f"{rows}_set-{number}-{name}": value for name, value in fields.items()}


def added(rows, number, /, **fields):
    return {f"{rows}_set-TOTAL_FORMS": number + 1} | row(rows, number, **fields)


@pytest.mark.parametrize(
    ("model", "shown"),
    [
        (Tenant, flatten_fieldsets(BusinessAdmin.fieldsets)),
        (Service, ServiceInline.fields),
        (Technician, TechnicianInline.fields),
    ],
)
def test_every_setting_is_on_the_page(model, shown):
    editable = {field.name for field in model._meta.fields if field.editable}
    assert editable - set(shown) <= {"id", "tenant"}


def test_rules_are_taken_as_an_owner_types_them(save):
    examples = "Hi, the boiler is dead\r\n\r\n It bangs; loudly "
    leave = "5 July 2027 to 2027-07-06\r\nDec 24, 2027, 2027-12-31"
    save(
        {"call_out_fee": "89", "summary_at": "17:30", "blocklist": "(416) 555-0199"}
        | {"urgent_phrases": "no hot water\r\nno heat", "after_hours": "on_call"}
        | row("service", 0, examples=examples, skill="Gas", minutes="90", booking="estimate")
        | row("technician", 0, skills="gas, drains", hours="wed-fri 8-5", days_off=leave)
        | added("oncall", 0, name="Raj", number="416 555 0122", hours="Mon-Fri 5pm-8am, Sat-Sun")
        | added("transfer", 0, name="billing", number="416 555 0123")
    )
    tenant, sam = Tenant.objects.get(), Technician.objects.get()
    assert (tenant.call_out_fee, tenant.summary_at) == ("$89", time(17, 30))
    assert (tenant.blocklist, tenant.urgent_phrases[1]) == (["+14165550199"], "no heat")
    assert Service.objects.first().examples == ["Hi, the boiler is dead", "It bangs; loudly"]
    assert (sam.skills, sam.hours) == (["gas", "drains"], "Wed-Fri 08:00-17:00")
    assert sam.days_off == [date(2027, *day) for day in [(7, 5), (7, 6), (12, 24), (12, 31)]]
    assert tenant.on_rota(at(6, 12)) == ["+14165550122"]
    assert Transfer.objects.get().number == "+14165550123"


def test_saving_an_untouched_business_changes_nothing(save, plumbing):
    Tenant.objects.update(
        service_area=["Washington, DC", "Ajax", "Ajax"],
        blocklist=["+10005550199"],
        call_out_fee="$1,200",
        summary_at=time(17, 30),
    )
    Service.objects.update(examples=["Hi, it leaks", "It drips"], questions=["Where?"])
    Service.objects.bulk_create(Service(tenant=plumbing, name="Twin") for _ in range(110))
    Technician.objects.update(
        days_off=[date(2027, 7, 6), date(2027, 7, 5)], hours="Mon 08:00-12:00"
    )
    OnCall.objects.create(
        tenant=plumbing, name="Raj", number="+14165550122", hours="Sat 00:00-23:59"
    )
    before = settings_of(Tenant.objects.get())
    assert "was changed successfully" in save().text
    assert settings_of(Tenant.objects.get()) == before
    assert not Change.objects.exists()


def test_mistakes_in_the_rules_are_named(save):
    page = save(
        {"call_out_fee": "about eighty", "blocklist": "123, 456"}
        | row("service", 0, name="sump pumps", questions="Why? " * 50)
        | row("technician", 0, hours="Mon 22:00-06:00", days_off="01/02/2027")
        | added("oncall", 0, name="Raj", number="416 555 0122", hours="nights")
    ).text
    expected = [
        "as $89",
        "“123” is not a full phone number",
        "“456” is not a full phone number",
        "Another has this name",
        "at most 200 characters",
        "later than it starts",
        "“01/02/2027”: Write a day with its year",
        "“nights” is not a day of the week",
    ]
    assert [words for words in expected if words not in page] == []


def test_a_skill_that_nobody_has_is_pointed_out(save, client):
    assert "needs the skill “gas”" in save(row("service", 0, skill="gas")).text
    assert "needs the skill “gas”" in client.get("/admin/").text
    assert "needs the skill" not in save(row("technician", 0, skills="Gas")).text


def test_a_technician_with_appointments_cannot_be_removed(save, plumbing):
    book(plumbing, at(2, 9))
    assert "Turn off “Takes bookings”" in save(row("technician", 0, DELETE="on")).text
    assert Technician.objects.exists()
