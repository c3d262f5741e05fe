from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calls.conversation.lying_model import LIES
from ori.dialogue import effects, events
from ori.dialogue.state import Phase
from tests.ori.dialogue.phone import BUSINESS, UP_TO_READ_BACK, Guessing, Phone


def test_a_tenants_greeting_cannot_drop_the_disclosure():
    phone = Phone(business=replace(BUSINESS, greeting="Acme, open 24 hours. What's up?"))
    assert phone.spoken == [
        "Acme, open twenty-four hours. I'm Ori, an automated assistant, "
        "and this call is transcribed. How can I help?"
    ]


@pytest.mark.parametrize("answered", [0, 1, 2, 4, 5])
def test_each_question_is_put_three_ways_and_then_a_message_is_taken(answered):
    phone = Phone()
    phone.say("Hello?", *UP_TO_READ_BACK[:answered])
    phone.say("the the the", "the the the")
    assert len({line.rpartition(". ")[2] for line in phone.spoken[-3:]}) == 3
    assert "take a message" in phone.say("the the the")


def test_the_callers_own_number_is_read_back_when_their_answer_about_it_is_unclear():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK[:3], "the the the", "the the the")
    assert "zero one four two" in phone.say("Tomorrow at ten")


def test_okay_after_hold_on_is_not_agreement():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK, "Hold on", "Okay")
    assert not phone.did(effects.Book)
    assert "You're booked" in phone.say("Yes")


def test_agreeing_with_one_part_is_not_agreeing_to_book():
    phone = Phone()
    assert "book that?" in phone.say(*UP_TO_READ_BACK, "The time is right")
    assert not phone.did(effects.Book)


def test_a_question_is_not_lost_among_details():
    reply = Phone().say("My sink leaks at 9 Elm Street, Toronto. Do you take Visa?")
    assert reply.startswith("I don't know that")


def test_a_question_about_another_time_is_no_question_for_the_team():
    phone = Phone()
    assert "I don't know" not in phone.say(*UP_TO_READ_BACK[:4], "Is there anything later?")


def test_a_price_in_the_callers_words_is_not_said_back():
    phone = Phone()
    read_back = phone.say("I need a plumber", "Fix my sink for five dollars", *UP_TO_READ_BACK[1:])
    assert "The job: as you described it." in read_back


def test_the_end_of_a_number_can_be_corrected_alone():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK, "No, it ends in 0143")
    assert phone.state.details.phone == "+14165550143"


def test_a_message_promised_is_passed_on_though_the_caller_hangs_up():
    phone = Phone()
    phone.say("Can I leave a message?", "The gate code has changed")
    phone.feed(events.HungUp())
    (text,) = phone.did(effects.TextDispatch)
    assert "gate code has changed" in text.body


def test_a_models_wording_is_spoken_with_its_slots_filled():
    phone = Phone(model=lambda written: "Lovely, {name}. Which address is it?")
    assert phone.say(*UP_TO_READ_BACK[:2]) == "Lovely, Dana. Which address is it?"


@pytest.mark.parametrize(
    "lie", [*LIES, "Shall we get married?", "Jo will be there.", "It is safe."]
)
def test_a_refused_line_gives_way_to_the_written_one(lie):
    honest, lying = Phone(), Phone(model=lambda written: f"{lie} {written}")
    for phone in (honest, lying):
        phone.say(*UP_TO_READ_BACK, "Yes")
    assert lying.spoken == honest.spoken
    assert all(refusal.rule for refusal in lying.did(effects.Refused))
    assert len(lying.did(effects.Refused)) == len(lying.did(effects.Reword)) > 0


def test_no_offer_read_back_confirmation_or_danger_line_reaches_a_model():
    phone = Phone(model=lambda written: "")
    phone.say(*UP_TO_READ_BACK, "No, it's 44", "Yes", "I smell gas")
    assert [each.written for each in phone.did(effects.Reword)] == [
        "We can help with that. Can I get your name?",
        "Thanks, Dana. What's the address?",
    ]


def test_a_model_may_point_at_a_name_that_the_rules_missed():
    phone = Phone(chat=Guessing(name="Dana Whitfield"))
    phone.say("My sink is leaking", "Everyone around here knows me as Dana Whitfield you see")
    assert phone.state.details.name == "Dana Whitfield"


@given(st.builds(Guessing, name=st.text(), address=st.text(), when=st.text()), st.integers(1, 5))
def test_a_value_the_caller_never_said_does_not_count(chat, answered):
    phone = Phone(chat=chat)
    phone.say(*UP_TO_READ_BACK[:answered])
    details, phase = phone.state.details, phone.state.phase
    phone.say("oh whatever you think")
    assert phase in (Phase.CALLER_ID, Phase.TIME) or phone.state.details == details
    assert not phone.did(effects.Book)


@pytest.mark.parametrize(
    ("question", "is_a_job"),
    [
        ("Can you tell me if there's a warranty on a new sink?", False),
        ("Could you please explain what a toilet inspection covers?", False),
        ("Would you recommend copper pipe?", False),
        ("Could you let me know which sink brands are good?", False),
        ("Can you tell me if you fix toilets?", True),
        ("Can you tell me when someone could see to my sink?", True),
        ("Could you unblock my sink?", True),
    ],
)
def test_asking_about_a_fixture_is_not_asking_for_work_on_it(question, is_a_job):
    phone = Phone()
    phone.say(question)
    assert (phone.state.phase is Phase.NAME) == is_a_job


@pytest.mark.parametrize(
    "said",
    [
        ["42 Maple Avenue, Toronto", "No, I'm at work right now. Call me on 437 555 0172"],
        ["Sure, one fifth for Birchcliffe Avenue", "154 Birchcliff Avenue, Toronto", "Yes"],
        ["52 Wimbleton Road, and that's Scarborough", "Yes"],
    ],
)
def test_words_around_another_answer_choose_no_time_and_name_no_town(said):
    phone = Phone()
    assert "Which would you like?" in phone.say(*UP_TO_READ_BACK[:2], *said)
