import pytest

from calls.models import Call
from calls.simulation.runner import simulate
from calls.simulation.scenario import Scenario
from ori.booking.business import Booking, Business
from ori.booking.details import Fit
from ori.dialogue.readers.jobs import judge
from tenants.business.trades import TRADES, combined
from tenants.models import Number, Tenant
from tenants.scope import across_tenants
from tests.tenants.diary import CALLER, NOW

NEW = "/admin/businesses/new/"
GIVEN = {
    "name": "North End",
    "owner_number": "(416) 555-0188",
    "region": "CA",
    "time_zone": "America/Toronto",
    "hours": "Mon-Fri 8-5",
}


@pytest.mark.parametrize("trade", TRADES.values(), ids=TRADES)
def test_a_business_fresh_from_its_template_takes_a_booking(client, staff, trade):
    client.force_login(staff)
    usual = client.get(f"{NEW}?trade={trade.key}").context["form"].initial
    assert usual["at_premises"] == (trade.key == "clinic")
    chosen = {"trade": trade.key, "at_premises": usual["at_premises"]}
    ready = client.post(NEW, GIVEN | chosen, follow=True)
    assert "/studio/?business=north-end" in ready.text and not ready.context["problems"]
    assert {judge(each, trade.starting_services).fit for each in trade.examples} == {Fit.OURS}
    answers = {
        "name": "Dana Whitfield",
        "phone": "This number is fine",
        "address": "42 Maple Avenue, Toronto",
        "time": "Tomorrow at ten",
        "confirm": "Yes",
    }
    call = {"name": "test call", "tenant": "north-end", "now": NOW, "from": CALLER}
    assert (
        simulate(Scenario(**call, opening=trade.examples[0], answers=answers)).disposition
        == "booked"
    )


def test_mistakes_are_named_and_nothing_is_half_made(client, staff, rival):
    client.force_login(staff)
    wrong = {"trade": "clinic", "owner_number": "555", "hours": "Mon 17-8", "line": "604 555 0100"}
    errors = client.post(NEW, GIVEN | wrong).context["form"].errors
    assert set(errors) == {"owner_number", "hours", "line"}
    client.post(NEW, GIVEN | {"trade": "heating", "name": "Rival", "technicians": "Al; Bo"})
    with across_tenants():
        made = Tenant.objects.exclude(pk=rival.pk).get()
        assert (made.slug, made.technician_set.count()) == ("rival-2", 2)


def test_only_staff_add_a_business(owner):
    assert owner.post(NEW, GIVEN | {"trade": "plumbing"}).status_code == 403


@pytest.mark.parametrize(
    ("trades", "words", "service", "booking"),
    [
        ("plumbing heating", "My kitchen drain is clogged", "Drains and sewers", "book"),
        ("plumbing heating", "My furnace won't start", "Furnaces", "book"),
        ("plumbing heating", "The new furnace keeps cutting out", "Furnaces", "book"),
        (
            "plumbing heating",
            "We're thinking of getting a new furnace",
            "Furnace replacement",
            "estimate",
        ),
        (
            "plumbing heating",
            "The boiler is making a banging noise",
            "Boilers and radiators",
            "book",
        ),
        ("plumbing heating", "We have no hot water", "Water heaters", "book"),
        ("plumbing", "The boiler is making a banging noise", "Water heaters", "book"),
        ("plumbing", "My water heater is leaking", "Water heaters", "book"),
        ("plumbing", "My bathroom is flooding", "Leaks and pipes", "book"),
        (
            "plumbing",
            "I'd like a new toilet installed in the bathroom",
            "Toilets, sinks and showers",
            "book",
        ),
        ("plumbing", "The sewer line is backing up", "Drains and sewers", "book"),
        ("plumbing", "I need a section of pipe replaced", "Leaks and pipes", "book"),
        (
            "plumbing",
            "I'd like to replace our old water heater",
            "Water heater replacement",
            "estimate",
        ),
        ("heating", "My heat pump is iced up", "Heat pumps", "book"),
        ("heating", "I need a new thermostat put in", "Thermostats", "book"),
        ("heating", "The furnace filter needs replacing", "Furnaces", "book"),
        ("heating", "The air conditioner is blowing warm air", "Air conditioning", "book"),
        ("electrical", "The panel is buzzing", "Panels and breakers", "book"),
        ("electrical", "I need a breaker replaced", "Panels and breakers", "book"),
        ("electrical", "The generator won't start", "Chargers and generators", "book"),
        ("electrical", "We need a bigger electrical panel put in", "Panel upgrade", "estimate"),
        ("clinic", "I'd like my records sent to my new doctor", "Copies of records", "message"),
    ],
)
def test_a_large_job_is_an_estimate_and_a_repair_is_not(trades, words, service, booking):
    business = Business("North End", "UTC", services=combined(trades.split()).starting_services)
    job = judge(words, business.services)
    assert (job.service, business.booking_of(job)) == (service, Booking(booking))


def test_a_medical_is_booked_and_not_taken_for_medical_records():
    business = Business("North End", "UTC", services=combined(["clinic"]).starting_services)
    job = judge("I need a medical for my job", business.services)
    assert business.booking_of(job) is Booking.BOOK


def test_several_trades_combine_and_keep_their_own_lengths(client, staff):
    client.force_login(staff)
    given = {"trade": ["plumbing", "heating"], "hours": "Mon-Fri 8-5, Sat 9-noon"}
    client.post(NEW, GIVEN | given)
    with across_tenants():
        made = Tenant.objects.get()
        lengths = {x.name: x.minutes or made.job_minutes for x in made.service_set.all()}
        assert (lengths["Sump pumps"], lengths["Furnaces"]) == (60, 90)
        assert str(made.openinghours_set.last()) == "Saturday 09:00 to 12:00"


def test_the_checklist_ticks_what_is_stored_and_unticks_what_has_gone(client, staff):
    def ticked():
        page = client.get("/admin/businesses/ready/?business=north-end").context
        return [step.title for step in page["needed"] + page["optional"] if step.is_done]

    client.force_login(staff)
    client.post(NEW, GIVEN | {"trade": "plumbing"})
    assert ticked() == ["Set the hours and services"]
    with across_tenants():
        made = Tenant.objects.get()
        Call.objects.create(tenant=made)
        Number.objects.create(tenant=made, e164="+14165550190")
        made.technician_set.update(takes_bookings=False)
    assert ticked() == ["Make a test call", "Add a phone number"]
