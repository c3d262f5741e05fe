"""What must hold after any fault, judged by what customers were told and the stand-ins saw."""

from collections import Counter
from datetime import datetime
from itertools import pairwise

from bs4 import BeautifulSoup

from calls.benchmarks.harness.people import ZONE
from ori.booking.written import write_slot
from ori.dialogue import lines
from ori.language.spoken import say_time
from tests.drill.business import OWNER
from tests.drill.customers import PhoneCaller, Texter, TypedCaller
from tests.drill.recovery import has_every_slot_free, settle
from tests.drill.world import until

BOOKED = "booked for"


def audit(world):
    """Covers the whole drill so far, so a repeat that comes late is caught too."""
    for customer in world.customers:
        customer.leave()
    for manual in world.website.manuals:
        manual.finish()
    settle(world)
    work_through_the_first_page(world)
    bookings_are_kept_and_made_once(world)
    texts_go_once_or_are_shown(world)
    accepted_texts_are_answered(world)
    messages_reach_the_owner(world)
    interrupted_calls_are_shown(world)
    pages_are_ingested_once(world)
    until(lambda: has_every_slot_free(world), "every slot to come back")


def first_page(world):
    page = world.owner.get(f"{world.url}/admin/")
    assert page.ok and "Needs a person" in page.text
    return BeautifulSoup(page.text, "lxml")


def work_through_the_first_page(world):
    """As the owner would: note each thing that waits, and press its button."""
    while forms := first_page(world).select(".queue form"):
        for form in forms:
            world.shown.add(tuple(form["action"].split("/")[-4:-2]))
            fields = {field["name"]: field["value"] for field in form.select("input")}
            done = world.owner.post(world.url + form["action"], fields, allow_redirects=False)
            assert done.is_redirect


def is_shown(world, row, *queues):
    return any((queue, str(row["id"])) in world.shown for queue in queues)


def booking_of(customer):
    query = "SELECT * FROM tenants_appointment WHERE ours AND caller_number = %s"
    bookings = customer.world.rows(query, customer.number)
    assert len(bookings) <= customer.has_agreed, f"{customer.number} has {bookings}"
    return bookings[0] if bookings else None


def bookings_are_kept_and_made_once(world):
    for customer in world.customers:
        booking = booking_of(customer)
        for promise in (line for line in customer.told if BOOKED in line):
            assert booking, f"{customer.number} has no booking, but was told: {promise}"
            start = booking["starts_at"].astimezone(ZONE)
            assert write_slot(start) in promise or say_time(start.time()) in promise
        if booking:
            texts = world.rows(
                "SELECT \"to\" FROM outreach_message WHERE appointment_id = %s AND kind = 'notice'",
                booking["id"],
            )
            assert sorted(text["to"] for text in texts) == sorted([customer.number, OWNER])

    booked = world.rows("SELECT * FROM tenants_appointment WHERE ours ORDER BY starts_at")
    assert all(one["ends_at"] <= following["starts_at"] for one, following in pairwise(booked))
    in_calendar = [
        (datetime.fromisoformat(event["start"]["dateTime"]), event["location"])
        for event in world.google.live
    ]
    assert sorted(in_calendar) == [(each["starts_at"], each["address"]) for each in booked]
    # A webhook may come again, but only under the same id.
    announced = {news["id"]: news["data"]["appointment"]["id"] for news in world.website.news}
    assert sorted(announced.values()) == sorted(each["id"] for each in booked)


def texts_go_once_or_are_shown(world):
    arrived = list(world.twilio.messages)
    sent = Counter(text["StatusCallback"].split("/")[-2] for text in arrived)
    assert set(sent.values()) <= {1}
    # Ori may ask a question again, but it states nothing twice.
    stated = Counter((text["To"], text["Body"]) for text in arrived if "?" not in text["Body"])
    assert not [text for text, times in stated.items() if times > 1]
    finished = "SELECT * FROM outreach_message WHERE ours AND status NOT IN ('queued', 'sending')"
    for text in world.rows(f"{finished} AND kind <> 'inbound'"):
        if text["status"] in ("sent", "delivered"):
            assert str(text["reference"]) in str(world.twilio.messages), text
        else:
            assert is_shown(world, text, "texts"), text


def accepted_texts_are_answered(world):
    for texter in (each for each in world.customers if isinstance(each, Texter)):
        thread = world.rows(
            "SELECT * FROM outreach_message WHERE thread_id IN "
            "(SELECT id FROM outreach_thread WHERE ours AND address = %s) ORDER BY id",
            texter.number,
        )
        kept = [text["carrier_sid"] for text in thread if text["kind"] == "inbound"]
        assert len(set(kept)) == len(kept) and set(kept) >= set(texter.accepted)
        if texter.accepted:
            is_answered = len(texter.texts) > texter.replies_before_last
            assert is_answered or is_shown(world, thread[-1], "texts"), thread


def call_of(customer):
    query = "SELECT * FROM calls_call WHERE ours AND caller_number = %s"
    calls = customer.world.rows(query, customer.number)
    assert len(calls) <= 1
    return calls[0] if calls else None


def messages_reach_the_owner(world):
    for customer in world.customers:
        if left_a_voicemail(customer):
            call = call_of(customer)
            stored = world.stack.home / "media" / call["voicemail"]
            assert stored.read_bytes() == customer.voicemail
        elif isinstance(customer, TypedCaller) and lines.MESSAGE_TAKEN in " ".join(customer.told):
            call = call_of(customer)
        else:
            continue
        assert is_shown(world, call, "messages"), call
        to_owner = 'SELECT 1 FROM outreach_message WHERE "to" = %s AND key LIKE %s'
        assert world.rows(to_owner, OWNER, f"call:{call['id']}:%")


def left_a_voicemail(customer):
    world = customer.world
    return (
        isinstance(customer, PhoneCaller)
        and customer.voicemail in world.twilio.recordings.values()
        and customer.call.sid not in world.carrier.fell_back
    )


def interrupted_calls_are_shown(world):
    """Whoever Ori failed, or had a yes from and did not book, is on the first page."""
    for customer in world.customers:
        if (call := call_of(customer)) and not booking_of(customer):
            was_let_down = call["trouble"] or customer.has_agreed
            assert not was_let_down or is_shown(world, call, "messages", "leads"), call


def pages_are_ingested_once(world):
    found = world.rows(
        "SELECT url FROM knowledge_document JOIN (SELECT document_id FROM knowledge_passage "
        "WHERE ours AND id IN (SELECT passage_id FROM knowledge_embedding)) passage "
        "ON document_id = id"
    )
    published = [
        f"{manual.url}{number}.html"
        for manual in world.website.manuals
        for number in range(manual.pages)
    ]
    assert sorted(row["url"] for row in found) == sorted(published)
    assert len(world.rows("SELECT 1 FROM knowledge_document WHERE ours")) == len(published)
