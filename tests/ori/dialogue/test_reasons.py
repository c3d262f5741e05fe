"""Each reason for ringing ends as a good receptionist would end it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from ori.dialogue import effects, events, summaries
from ori.dialogue.findings import Found
from ori.dialogue.outcomes import Next
from ori.dialogue.readers import values
from ori.dialogue.readers.classifier import Lesson, Topic
from ori.dialogue.state import Phase, Visit
from tests.ori.dialogue.phone import CALLER, NOW, OPEN, UP_TO_READ_BACK, Guessing, Phone

HOME = "18 Birch Road, Toronto"


def regular(starts_at=OPEN[20]):
    visits = (Visit(7, starts_at, "Ann Roy", CALLER.number, HOME, "Slow drain"),)
    return replace(CALLER, name="Ann Roy", address=HOME, visits=visits if starts_at else ())


def outcome(phone):
    return summaries.disposition(phone.state)


@pytest.mark.parametrize(
    ("opening", "reason"),
    [
        ("your statement shows the same visit billed two times", "billing"),
        ("this is the wholesaler the copper fittings you ordered came in", "supplier"),
        ("i just finished trade school are you taking on apprentices", "applicant"),
        ("please tell the boss his ladder is still in our garage", "message"),
        ("roughly what would a new toilet run me installed", "quote"),
    ],
)
def test_a_message_is_taken_from_what_was_already_said(opening, reason):
    phone = Phone()
    phone.say(opening, "Pat Doyle", "Yes")
    assert (outcome(phone), phone.state.reason) == ("message", reason)
    assert opening in phone.dispatch and "Pat Doyle" in phone.dispatch
    assert "address" not in str(phone.spoken) and not phone.did(effects.FindSlots)


def test_a_quote_gets_the_published_price_and_is_still_a_lead():
    phone = Phone(look_up=lambda question, job: Found("A new toilet is $400."))
    assert "four hundred dollars" in phone.say("roughly what would a new toilet run me installed")
    phone.feed(events.HungUp())
    assert "Was given a price and did not book" in phone.dispatch


def test_a_complaint_gets_an_apology_and_the_address_on_file():
    phone = Phone(caller=regular(None))
    assert "sorry" in phone.say("the tap you replaced last week is dripping worse than before")
    phone.say("Yes")
    assert phone.dispatch.startswith("COMPLAINT") and HOME in phone.dispatch


@pytest.mark.parametrize(("minutes", "is_late"), [(-40, True), (24 * 60, False)])
def test_dispatch_is_told_only_of_a_visit_that_is_late(minutes, is_late):
    phone = Phone(caller=regular(NOW + timedelta(minutes=minutes)))
    assert "You're booked for" in phone.say("is somebody still coming")
    assert ("LATE" in phone.dispatch) == is_late == bool(phone.dispatch)


@pytest.mark.parametrize(
    ("opening", "question"),
    [
        ("my shift got changed so i won't be home when you come", "Which would you like?"),
        ("a neighbour cleared it for us so there's no need to come", "Shall I cancel it?"),
    ],
)
def test_an_indirect_move_or_cancellation_is_understood(opening, question):
    assert Phone(caller=regular()).say(opening).endswith(question)


@pytest.mark.parametrize(
    "opening",
    [
        "Urgent notice about your business listing. Press one now to speak to a specialist.",
        "we get contractors to the top of google could i have a minute with the owner",
        "hi is that the pizza place",
    ],
)
def test_a_pitch_or_a_wrong_number_reaches_nobody(opening):
    phone = Phone()
    phone.say(opening, "No")
    assert (outcome(phone), phone.dispatch) == ("declined", "")
    assert {each.next for each in phone.did(effects.Speak)} == {Next.LISTEN, Next.HANG_UP}


@pytest.mark.parametrize(
    ("opening", "word", "language"),
    [
        ("allô mon lavabo coule pouvez-vous venir", "français", "French"),
        ("buenos días se me tapó el fregadero", "español", "Spanish"),
    ],
)
def test_another_language_gets_one_line_in_it(opening, word, language):
    phone = Phone()
    assert word in phone.say(opening)
    assert f"Speaks {language}" in phone.dispatch and CALLER.number in phone.dispatch


def test_an_unlisted_job_is_a_lead():
    phone = Phone()
    phone.say("I need a gas line put in for a patio heater", "Pat Doyle", "Yes")
    assert outcome(phone) == "message" and "patio heater" in phone.dispatch


@pytest.mark.parametrize(
    "lines", [["My roof is leaking"], [*UP_TO_READ_BACK[:2], "15 Bank Street, Ottawa"]]
)
def test_nobody_is_turned_away_unasked_or_unknown_to_the_owner(lines):
    phone = Phone()
    assert phone.say(*lines).endswith("?") and not phone.dispatch
    phone.say("Yes")
    assert outcome(phone) == "declined" and "Turned away" in phone.dispatch


def test_a_district_of_a_served_town_is_in_the_area():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK[:2], "9 Queen Street, Leslieville")
    assert phone.state.phase is Phase.CALLER_ID


def test_a_regular_is_offered_the_address_on_file_and_no_date_that_they_only_mention():
    phone = Phone(caller=regular(None))
    assert "on Birch Road?" in phone.say(
        "you did my sink back in May and now the toilet is blocked"
    )
    assert "March second" in phone.say("Yes", "Yes")
    assert str(phone.state.details.address) == HOME


@pytest.mark.parametrize(
    "said", ["eight in the morning, you must be joking", "I'm at the dentist at eight"]
)
def test_a_time_that_is_scorned_or_ruled_out_is_not_chosen(said):
    phone = Phone()
    assert "eight" not in phone.say(*UP_TO_READ_BACK[:4], said)
    assert phone.state.phase is Phase.TIME


def test_as_soon_as_you_can_gets_the_earliest_slot():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK[:4], "as soon as you can")
    assert phone.state.details.starts_at == OPEN[0]


def test_the_last_time_is_no_choice_of_slot_when_none_is_on_offer():
    assert "nine one one" in Phone().say("The last time your man came, he left a smell of gas")


def test_a_minute_is_waited_out():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK[:2], "give me a minute")
    for _ in range(9):
        phone.feed(events.Silence())
    assert phone.spoken[-10:] == ["Take your time.", *[""] * 9]
    assert phone.say(*UP_TO_READ_BACK[2:], "Yes").startswith("You're booked")


def test_a_noted_question_reaches_the_owner_after_a_booking():
    phone = Phone()
    phone.say(UP_TO_READ_BACK[0], "Do you sell gift cards?", *UP_TO_READ_BACK[1:], "Yes", "No")
    assert outcome(phone) == "booked" and "gift cards" in phone.dispatch
    assert summaries.result(phone.state)["needs_follow_up"]


def test_an_extension_and_an_email_are_kept_whole():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK[:3], "416 555 0188 extension 12, or dana dot w at example dot com")
    assert "extension one two" in phone.say("Tomorrow at ten")
    details = phone.state.details
    assert (details.name, details.email) == ("Dana Whitfield", "dana.w@example.com")


def test_a_second_address_is_a_second_booking():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK, "Yes", "I also have a blocked toilet at 7 Birch Road, Toronto")
    phone.say("Tomorrow at two", "Yes")
    booked = [(each.details.address.number, each.visit) for each in phone.did(effects.Book)]
    assert booked == [("42", None), ("7", None)]


@pytest.fixture
def doubtful():
    """A call on which the only sign of gas is a chat model's word."""
    phone = Phone(chat=Guessing(hazard="gas"))
    assert "smell gas" in phone.say(*UP_TO_READ_BACK[:2], "hmm the thingummy whatsit")
    return phone


@pytest.mark.parametrize("answer", ["Yes", "I'm not sure"])
def test_a_safety_question_that_is_not_denied_is_danger(doubtful, answer):
    assert "nine one one" in doubtful.say(answer)
    assert "thingummy" in doubtful.dispatch


def test_the_safety_question_is_asked_once_and_the_call_goes_on(doubtful):
    assert doubtful.say("No").startswith("Good.") and doubtful.state.phase is Phase.ADDRESS
    assert "smell gas" not in doubtful.say("hmm the thingummy whatsit")


def test_the_owner_hears_of_a_safety_question_left_hanging(doubtful):
    doubtful.feed(events.HungUp())
    assert "POSSIBLE DANGER" in doubtful.dispatch


def test_a_chat_model_sees_the_conversation_but_no_phone_number():
    chat = Guessing()
    Phone(chat=chat).say(*UP_TO_READ_BACK[:3], "416 555 0188", "hmm the thingummy whatsit")
    (prompt,) = chat.prompts
    assert "Times on offer: Tuesday, March 2" in prompt and "Job: My sink is leaking" in prompt
    assert "Ori: I have tomorrow" in prompt and "0188" not in prompt


def test_how_to_shut_it_off_is_answered_and_a_failed_transfer_explained():
    phone = Phone()
    assert "main water valve is usually" in phone.say("a pipe has burst how do i shut it off")
    phone.say(*UP_TO_READ_BACK[1:4], "Yes")
    phone.feed(events.TransferFailed())
    assert "on call will be rung" in phone.spoken[-1]


def test_a_danger_is_heard_though_another_reader_fails(monkeypatch):
    monkeypatch.setattr(values, "phone", lambda text, state: 1 / 0)
    assert "nine one one" in Phone().say("The kitchen is full of smoke")


def test_a_lesson_changes_how_such_words_are_read():
    taught = [Lesson(Topic.REASON, "the blue crate is ready for you", "supplier")]
    phone = Phone(lessons=taught)
    phone.say("your blue crate is ready")
    assert phone.state.reason == "supplier"


@pytest.mark.parametrize(
    ("said", "day", "hour"),
    [
        ("no not tomorrow thursday at nine", 4, 9),
        ("i've got the school run at eight so eleven is best", 2, 11),
        ("tomorrow's no good maybe friday at three", 5, 15),
    ],
)
def test_a_time_is_read_without_the_commas_that_a_recogniser_drops(said, day, hour):
    phone = Phone()
    phone.say(*UP_TO_READ_BACK[:4], said)
    assert phone.state.details.starts_at == NOW.replace(day=day, hour=hour, minute=0)


@pytest.mark.parametrize(
    "said",
    ["it's tom uh tom novak", "tom novak it was about the sink", "tom novak that's n o v a k"],
)
def test_a_name_is_taken_though_it_stumbles_or_runs_on(said):
    phone = Phone()
    phone.say(UP_TO_READ_BACK[0], said)
    assert phone.state.details.name == "Tom Novak"


@pytest.mark.parametrize("opening", ["I need to cancel my visit", "can we move it to Friday at 9"])
def test_second_thoughts_leave_a_visit_alone(opening):
    phone = Phone(caller=regular())
    assert "left it as it is" in phone.say(opening, "no, leave it the way it is")
    assert not phone.did(effects.Book | effects.Cancel)


def test_a_new_time_alone_keeps_the_visits_day():
    phone = Phone(caller=regular())
    phone.say("could you move my appointment to 3 pm")
    assert phone.state.details.starts_at == OPEN[20].replace(hour=15)


def test_dispatch_hears_when_an_overdue_visit_is_cancelled():
    phone = Phone(caller=regular(NOW - timedelta(hours=2)))
    phone.say("just cancel my appointment", "yes")
    assert "CANCELLED" in phone.dispatch


def test_someone_elses_number_goes_on_the_job_and_theirs_is_kept():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK[:3], "yes but ring my tenant when you're close on 647 555 0123")
    details = phone.state.details
    assert details.phone == CALLER.number and "+16475550123" in details.access


def test_a_no_that_goes_on_to_name_a_time_is_still_a_no():
    phone = Phone()
    phone.say("A pipe has burst", *UP_TO_READ_BACK[1:4], "no just book me for tomorrow at ten")
    assert phone.state.phase is Phase.READ_BACK


@pytest.mark.parametrize(
    ("said", "job"),
    [
        ("I need a new toilet put in", "I need a new toilet put in"),
        ("the furnace won't come on at 42 Maple Avenue", "the furnace won't come on"),
        ("The furnace won't come on. 42 Maple Avenue", "The furnace won't come on"),
        ("my sink is leaking and we're over at 42 Maple Avenue", "my sink is leaking"),
    ],
)
def test_a_job_keeps_its_last_small_word(said, job):
    phone = Phone()
    phone.say(said)
    assert phone.state.details.job.description == job


def test_agreeing_that_it_is_right_now_asks_for_nothing_sooner():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK, "Yes, that's right now.")
    assert not phone.state.wish.soonest


def test_a_surname_put_right_and_then_said_whole_is_not_doubled():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK, "The last name is Norris, Dana Norris.")
    assert phone.state.details.name == "Dana Norris"
