"""Landing a fault on work in flight, at a chosen step rather than at a chosen time."""

import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from tests.drill.customers import Customer, PhoneCaller, Texter
from tests.drill.recovery import unfinished
from tests.drill.world import until

# A busy machine can make Ori give up on a booking, and rightly. Another customer then tries.
ATTEMPTS = 5


@dataclass
class Strike:
    at: float
    in_flight: dict
    customer: Customer
    on_the_phone: PhoneCaller


def start_crawl(world):
    """Returns once some of its pages are stored, with more to come."""
    manual = world.website.new_manual()
    sites = f"{world.url}/api/v1/collections/manuals/sites"
    world.owner.post(sites, json={"url": f"{manual.url}0.html"}).raise_for_status()
    stored = "SELECT 1 FROM knowledge_document WHERE url LIKE %s"
    until(lambda: world.rows(stored, f"{manual.url}%"), "a crawl to begin")


def at_read_back(world, kind):
    for _ in range(ATTEMPTS):
        customer = kind(world)
        if customer.reach_read_back():
            return customer
        customer.leave()
    raise AssertionError(f"No {kind.__name__} got as far as the read-back: {customer.told}")


def on_the_phone(world):
    def ring():
        caller = PhoneCaller(world)
        return caller if caller.gets_through() else None

    return until(ring, "Ori to answer the phone")


@contextmanager
def hooked(stand_in, hook):
    earlier, stand_in.on_accept = stand_in.on_accept, hook
    try:
        yield
    finally:
        stand_in.on_accept = earlier


def as_the_calendar_writes(customer, spring):
    """The event exists, and Ori has not heard so."""

    def hook(request):
        if request.method == "POST" and customer.number in request.json["description"]:
            spring("held booking")

    return hooked(customer.world.google, hook)


def as_twilio_takes_the_confirmation(customer, spring):
    """The text has gone, and Ori has not heard so."""

    def hook(seen):
        if seen.form.get("To") == customer.number and "booked for" in seen.form["Body"]:
            spring("text being sent")

    return hooked(customer.world.twilio, hook)


def strike(world, kind, moment, fault):
    """Run `fault` at that moment of a booking, during a crawl and a spoken call."""
    start_crawl(world)
    for _ in range(ATTEMPTS):
        if landed := _try_to_strike(world, at_read_back(world, kind), moment, fault):
            return landed
    raise AssertionError("The fault never found its work in flight.")


def _try_to_strike(world, customer, moment, fault):
    caller = customer if isinstance(customer, PhoneCaller) else on_the_phone(world)
    strikes, sprung = [], threading.Event()

    def spring(work):
        in_flight = unfinished(world)
        if caller.is_with_ori and {work, "crawl"} <= in_flight.keys() and not sprung.is_set():
            strikes.append(Strike(time.monotonic(), in_flight, customer, caller))
            fault()
        sprung.set()

    with moment(customer, spring):
        if caller is not customer:
            Texter(world).say("What are your hours?", wait=False)
        customer.agree()
        with suppress(TimeoutError):
            until(sprung.is_set, "the moment to come", seconds=60)
    if strikes:
        return strikes[0]
    customer.leave()
    caller.leave()
    return None
