"""A business's own rules: its services, fee, windows, area, hours and people."""

from dataclasses import replace

import pytest

from ori.booking.business import AfterHours, Booking, Service, Work
from ori.dialogue import effects, events
from ori.dialogue.outcomes import Disposition, Next
from ori.dialogue.readers.services import service_for
from ori.dialogue.state import Goal, Phase, Visit
from ori.dialogue.summaries import job_sheet
from tenants.business.trades import combined
from tests.ori.dialogue.phone import BUSINESS, CALLER, OPEN, UP_TO_READ_BACK, Phone

JOB, NAME, ADDRESS, NUMBER, TIME = UP_TO_READ_BACK
WHO = (NAME, ADDRESS, NUMBER)
AGE = "About how old is the furnace?"
SERVICES = (
    Service("Drains", ("drain", "clog", "blocked")),
    Service("Fixtures", ("sink", "toilet", "tap"), minutes=45),
    Service("Furnaces", ("furnace", "heat", "cold air")),
    Service("Air conditioning", ("air conditioner", "warm air")),
    Service(
        "Furnace repair",
        examples=("The furnace won't start", "It's blowing cold air"),
        minutes=120,
        skill="gas",
        questions=(AGE,),
    ),
    Service("Furnace replacement", examples=("I want a new furnace",), booking=Booking.MESSAGE),
    Service(
        "Bathroom renovation", examples=("We're redoing our bathroom",), booking=Booking.ESTIMATE
    ),
    Service("Septic tanks", examples=("My septic tank needs pumping",), booking=Booking.DECLINE),
)
FIRM = replace(BUSINESS, services=SERVICES)
CLOSED = replace(FIRM, shifts=FIRM.shifts[1:])


def ring(*said, caller=CALLER, **rules):
    phone = Phone(business=replace(rules.pop("business", FIRM), **rules), caller=caller)
    if said:
        phone.say(*said)
    return phone


def booking(phone):
    phone.say("Yes")
    return phone.did(effects.Book)[-1]


@pytest.mark.parametrize(
    ("words", "service"),
    [
        ("my furnace is banging", "Furnace repair"),
        ("there's no heat coming out of the vents", "Furnace repair"),
        ("the new furnace keeps cutting out", "Furnace repair"),
        ("we'd like to swap our ancient furnace for something efficient", "Furnace replacement"),
        ("the air conditioner blows warm air", "Air conditioning"),
        ("our septic is backing up", "Septic tanks"),
        ("the bathroom sink is dripping", "Fixtures"),
        ("I'd like to renovate the bathroom", "Bathroom renovation"),
    ],
)
def test_a_service_is_known_by_its_examples_and_its_kind_of_work(words, service):
    assert service_for(words, SERVICES) == service


BOILERS = (
    Service("Boiler repair", examples=("The boiler has stopped",), skill="gas"),
    Service("New boiler", examples=("We want a boiler put in",), booking=Booking.ESTIMATE),
    *SERVICES[:2],
)
EITHER = "It's about our boiler"


@pytest.mark.parametrize(
    ("answer", "service"),
    [
        ("Just fix it if you can", "Boiler repair"),
        ("The first one", "Boiler repair"),
        ("We'd rather replace it", "New boiler"),
        ("An estimate, please", "New boiler"),
        ("The second", "New boiler"),
    ],
)
def test_the_caller_chooses_between_services_that_are_handled_differently(answer, service):
    phone = ring(EITHER, services=BOILERS)
    assert phone.spoken[-1].endswith("Is that boiler repair, or an estimate for new boiler?")
    phone.say(answer, *WHO, TIME)
    assert booking(phone).work.service == service


def test_neither_service_is_a_lead_and_services_handled_alike_need_no_question():
    assert ring(EITHER, "Neither", services=BOILERS).state.goal is Goal.MESSAGE
    alike = tuple(replace(each, skill="", booking=Booking.BOOK) for each in BOILERS)
    assert ring(EITHER, services=alike).state.phase is Phase.NAME


@pytest.mark.parametrize(
    ("words", "service"),
    [
        ("we want to add a bathroom downstairs", "Renovations"),
        ("the furnace is due its yearly service", "Furnace tune-up"),
        ("the shower drain is clogged", "Drains and sewers"),
        ("I want a new furnace", "Furnace replacement"),
    ],
)
def test_a_trades_services_give_way_to_the_owners_own(words, service):
    own = (
        Service("Renovations", examples=("We're redoing the ensuite",), booking=Booking.MESSAGE),
        Service("Furnace tune-up", examples=("I'd like the furnace serviced",)),
    )
    standard = combined(["plumbing", "heating"]).starting_services
    assert service_for(words, (*standard, *own)) == service


@pytest.mark.parametrize("town", ["Milton", "Barrie", "Ajax", "Whitby", "Kingston", "Aurora"])
def test_a_town_after_the_street_is_part_of_the_address(town):
    phone = ring(JOB, NAME, f"480 Laurier Avenue, {town}")
    assert (phone.state.phase, phone.state.details.address.town) == (Phase.FAR_TOWN, town)


def test_where_the_caller_lives_does_not_place_a_job_for_someone_else():
    phone = ring("I'm calling for my dad, his toilet keeps running. I'm out in Ottawa.")
    assert phone.state.phase is Phase.NAME and not phone.state.details.address


def test_a_booking_goes_in_the_tenants_name_only_when_it_is_given_twice():
    phone = ring("I'm the landlord, and my tenant's toilet keeps running")
    assert "at the door" in phone.say("The tenant is Olivia Marsh")
    assert not phone.state.details.name
    phone.say("The tenant is Olivia Marsh")
    assert (phone.state.details.name, phone.state.details.site_name) == ("Olivia Marsh", "")


@pytest.mark.parametrize(
    ("answer", "is_urgent"),
    [
        ("Oh sure", False),
        ("No hurry at all", False),
        ("Not really, no", True),
        ("I'd want someone here today", True),
    ],
)
def test_a_job_that_may_be_urgent_is_raised_only_if_it_cannot_wait(answer, is_urgent):
    phone = ring("My furnace won't come on", *WHO, "It's old, and there's water gushing out of it")
    assert "Can it wait" in phone.spoken[-1] and not phone.did(effects.Alert)
    phone.say(answer)
    assert bool(phone.did(effects.Alert)) == is_urgent
    assert phone.state.phase is not Phase.CAN_WAIT


@pytest.mark.parametrize(
    ("words", "hours"),
    [("fri morning", range(12)), ("fri am", range(12)), ("Friday pm", range(12, 17))],
)
def test_half_a_day_may_be_asked_for_as_it_is_texted(words, hours):
    offered = ring(JOB, *WHO, words).state.offered
    assert offered and all(each.weekday() == 4 and each.hour in hours for each in offered)


def test_a_service_asks_its_questions_and_takes_its_own_time_and_skill():
    phone = ring("My furnace won't come on", *WHO)
    assert phone.spoken[-1] == AGE
    phone.say("Ten or twelve years", TIME)
    book = booking(phone)
    assert book.work == Work(120, ("gas",), "Furnace repair")
    assert phone.did(effects.FindSlots)[0].work == book.work
    assert f"{AGE} Ten or twelve years" in job_sheet(book.details)


def test_a_yes_to_an_owners_question_about_danger_is_followed_up():
    asks = replace(SERVICES[4], questions=("Do you smell gas?",))
    phone = ring("My furnace won't come on", *WHO, "Yes", "Yes", services=(asks,))
    assert "nine one one" in phone.spoken[-1]


def test_work_that_the_office_arranges_is_a_lead_with_an_address():
    phone = ring("I'd like to get a new furnace put in", *WHO)
    assert phone.state.outcome is Disposition.MESSAGE
    assert "Lead: Furnace replacement." in phone.dispatch
    assert "42 Maple Avenue" in phone.dispatch


def test_a_quote_for_estimated_work_books_a_visit_with_no_fee():
    phone = ring("Could I get a quote to renovate my bathroom?", *WHO, TIME, call_out_fee="$89")
    assert "to give an estimate" in phone.spoken[-1]
    assert booking(phone).details.fee == ""


def test_a_declined_service_is_checked_first_and_not_listed():
    phone = ring("I need my septic pumped")
    assert "is it septic tanks" in phone.spoken[-1]
    assert "septic" not in phone.say("Yes")
    assert phone.state.outcome is Disposition.DECLINED


@pytest.mark.parametrize("answer", ["Yes", "No problem", "That's a lot, but all right"])
def test_the_fee_is_accepted_before_a_time_and_read_back(answer):
    phone = ring(JOB, *WHO, call_out_fee="$89")
    assert "call-out fee of eighty-nine dollars" in phone.spoken[-1]
    assert "eighty-nine dollars" in phone.say(answer, TIME)
    assert booking(phone).details.fee == "$89"


@pytest.mark.parametrize("answer", ["No", "Just to turn up? Forget it, goodbye", "I'll ring round"])
def test_a_refused_fee_is_a_lead(answer):
    phone = ring(JOB, *WHO, answer, call_out_fee="$89")
    assert phone.state.outcome is Disposition.MESSAGE
    assert "did not accept the call-out fee" in phone.dispatch


def test_a_question_or_a_time_is_no_acceptance_of_the_fee():
    phone = ring(JOB, *WHO, "Does that include tax?", "Tomorrow at ten", call_out_fee="$89")
    assert phone.state.phase is Phase.FEE


def test_the_fee_is_given_to_whoever_asks():
    phone = ring("Do you charge just to come out?", call_out_fee="$89")
    assert "eighty-nine dollars" in phone.spoken[-1]


@pytest.mark.parametrize("choice", ["Ten to noon", "between 10 and 12 pm please", "The second one"])
def test_windows_are_offered_chosen_and_confirmed(choice):
    phone = ring(JOB, *WHO, arrival_window_minutes=120)
    assert "between eight and ten in the morning, between ten and noon, or" in phone.spoken[-1]
    assert "between ten and noon" in phone.say(choice)
    assert booking(phone).details.starts_at.hour == 10


def test_a_window_ends_at_closing_time():
    phone = ring(JOB, *WHO, "Tomorrow at four", arrival_window_minutes=120)
    assert "between four and five in the afternoon" in phone.spoken[-1]


@pytest.mark.parametrize(
    ("code", "outcome"),
    [("L6T 4B2", Phase.CALLER_ID), ("L7A 1B2", Phase.FAR_TOWN), ("No idea", Phase.FAR_TOWN)],
)
def test_a_postal_code_is_asked_for_only_outside_the_listed_towns(code, outcome):
    assert ring(JOB, NAME, ADDRESS, postal_prefixes=("L6T",)).state.phase is Phase.CALLER_ID
    phone = ring(JOB, NAME, "9 Elm Street, Brampton", postal_prefixes=("L6T",))
    assert "postal code" in phone.spoken[-1]
    phone.say(code)
    assert phone.state.phase is outcome


def test_the_owners_phrase_makes_a_job_urgent():
    said = "The sink in our walk-in cooler is dripping"
    assert not ring(said).did(effects.Alert)
    assert ring(said, urgent_phrases=("walk-in cooler",)).did(effects.Alert)


def test_after_hours_a_routine_job_may_wait_or_go_to_whoever_is_on_call():
    phone = ring(JOB, *WHO, business=CLOSED, after_hours=AfterHours.MESSAGE)
    assert "After hours." in phone.dispatch
    phone = ring(JOB, *WHO, business=CLOSED, after_hours=AfterHours.ON_CALL)
    assert phone.state.phase is Phase.PUT_THROUGH
    phone.say("No thanks", TIME)
    assert booking(phone)
    assert not phone.did(effects.Alert)
    assert ring(JOB, *WHO, after_hours=AfterHours.MESSAGE).state.phase is Phase.TIME


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Is Mike around?", "Mike"),
        ("Billing, please", "billing"),
        ("I have a question about my invoice", "billing"),
        ("This is Mike, can I speak to someone?", ""),
    ],
)
def test_a_named_transfer(words, name):
    phone = ring(words, transfers=("Mike", "billing"))
    assert (phone.did(effects.Speak)[-1].next, phone.state.asked_for) == (Next.TRANSFER, name)


def test_a_name_in_passing_is_no_transfer():
    phone = ring("Mike fitted our tap years ago and now it drips", transfers=("Mike",))
    assert not phone.state.asked_for


def test_a_blocked_caller_gets_no_further():
    phone = ring(caller=replace(CALLER, is_blocked=True))
    assert (phone.state.phase, phone.dispatch) == (Phase.ENDED, "")


def test_two_jobs_get_time_for_each_and_one_fault_told_twice_does_not():
    two = ring("The toilet keeps running and also the laundry drain is blocked", *WHO, TIME)
    assert booking(two).work.minutes == 105
    one = ring("The sink is clogged and it won't drain", *WHO, TIME)
    assert booking(one).work.minutes <= 60


def test_a_second_job_that_is_not_booked_still_reaches_the_office():
    phone = ring("I want a new furnace, and also my toilet keeps running", *WHO, TIME)
    assert booking(phone).work.service == "Fixtures"
    assert "Lead: Furnace replacement." in phone.dispatch


@pytest.mark.parametrize(
    "said",
    [
        ["I'm the landlord, and my tenant's sink is leaking", *WHO, "Maria Costa, 416 555 0188"],
        ["I'm calling for my mother, her sink is leaking", *WHO, "Maria Costa", "416 555 0188"],
        ["My tenant Maria Costa has a leaking sink. Her number is 416 555 0188", *WHO],
    ],
)
def test_who_pays_and_who_opens_the_door_stay_apart(said):
    details = booking(ring(*said, TIME)).details
    assert (details.name, details.phone) == (NAME, CALLER.number)
    assert (details.site_name, details.site_phone) == ("Maria Costa", "+14165550188")


def test_where_is_he_is_answered_once_he_is_on_the_way():
    visit = Visit(1, OPEN[0], NAME, CALLER.number, ADDRESS, JOB, is_on_the_way=True)
    phone = ring("Where is the plumber?", caller=replace(CALLER, visits=(visit,)))
    assert "on the way" in phone.spoken[-1]
    phone.feed(events.HungUp())
    assert not phone.dispatch
