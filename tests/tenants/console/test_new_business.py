import pytest

from calls.simulation.runner import simulate
from calls.simulation.scenario import Scenario
from ori.booking.business import Service
from ori.booking.details import Fit
from ori.dialogue.readers.jobs import judge
from tenants.console.trades import TRADES
from tenants.models import Tenant
from tenants.scope import across_tenants
from tests.tenants.diary import CALLER, NOW

NEW = "/admin/businesses/new/"
GIVEN = {
    "name": "North End",
    "owner_number": "(416) 555-0188",
    "region": "CA",
    "time_zone": "America/Toronto",
    "weekdays": [0, 1, 2, 3, 4],
    "opens": "08:00",
    "closes": "17:00",
}


@pytest.mark.parametrize("trade", TRADES.values(), ids=TRADES)
def test_a_business_fresh_from_its_template_takes_a_booking(client, staff, trade):
    client.force_login(staff)
    ready = client.post(NEW, GIVEN | {"trade": trade.key}, follow=True)
    assert "/studio/?business=north-end" in ready.text and not ready.context["problems"]
    services = [Service(name, tuple(words)) for name, words in trade.services.items()]
    assert {judge(example, services).fit for example in trade.examples} == {Fit.OURS}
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
    wrong = {"trade": "clinic", "owner_number": "555", "closes": "07:00", "line": "604 555 0100"}
    errors = client.post(NEW, GIVEN | wrong).context["form"].errors
    assert set(errors) == {"owner_number", "closes", "line"}
    client.post(NEW, GIVEN | {"trade": "heating", "name": "Rival", "technicians": "Al; Bo"})
    with across_tenants():
        made = Tenant.objects.exclude(pk=rival.pk).get()
        assert (made.slug, made.technician_set.count()) == ("rival-2", 2)


def test_only_staff_add_a_business(owner):
    assert owner.post(NEW, GIVEN | {"trade": "plumbing"}).status_code == 403
