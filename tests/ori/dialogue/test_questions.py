import pytest

from ori.dialogue import effects, events
from ori.dialogue.findings import Certainty, Found
from tests.ori.dialogue.phone import UP_TO_READ_BACK, Phone

PRICE = "Tap repair is $95."
QUESTION = "How much do you charge to fix a spigot?"


def phone_with(certainty, text=PRICE):
    return Phone(look_up=lambda question, job: Found(text, certainty, "Tap repair"))


def test_after_a_price_the_conversation_goes_on_from_where_it_was():
    phone = phone_with(Certainty.SURE)
    asking = phone.say(*UP_TO_READ_BACK[:2])
    phase = phone.state.phase
    assert phone.say(QUESTION).startswith("Tap repair is ninety-five dollars."), asking
    assert phone.state.phase is phase
    phone.say(*UP_TO_READ_BACK[2:], "Yes")
    phone.feed(events.HungUp())
    assert phone.did(effects.Book) and "did not book" not in phone.dispatch


def test_a_doubtful_price_waits_for_a_yes():
    phone = phone_with(Certainty.TO_CHECK)
    assert phone.say(QUESTION) == "Do you mean “Tap repair”?"
    assert "ninety-five" in phone.say("Yes")
    assert not phone.did(effects.Unanswered)


@pytest.mark.parametrize(
    ("certainty", "text", "then"),
    [(Certainty.TO_CHECK, PRICE, ["No"]), (Certainty.UNLISTED, "", [])],
)
def test_an_unlisted_price_becomes_a_lead_and_a_question_to_teach(certainty, text, then):
    phone = phone_with(certainty, text)
    assert "don't have a price listed" in phone.say(QUESTION, *then)
    phone.feed(events.HungUp())
    assert "ninety-five" not in str(phone.spoken)
    assert "Wants a quote" in phone.dispatch and "spigot" in phone.dispatch
    assert phone.did(effects.Unanswered) == [effects.Unanswered(QUESTION)]


def test_a_yes_to_do_you_mean_books_nothing():
    phone = phone_with(Certainty.TO_CHECK)
    phone.say(*UP_TO_READ_BACK, QUESTION)
    assert "ninety-five" in phone.say("Yes") and not phone.did(effects.Book)
    phone.say("Yes")
    assert phone.did(effects.Book)


def test_a_near_miss_is_said_and_still_reaches_the_owner():
    phone = phone_with(Certainty.NEAR, "The closest I have is on “Paying”: We take cards.")
    assert "We take cards" in phone.say("Do you sell gift cards?")
    phone.feed(events.HungUp())
    assert phone.did(effects.Unanswered) and "gift cards" in phone.dispatch


def test_a_policy_on_cancelling_does_not_stand_in_for_cancelling():
    phone = phone_with(Certainty.SURE, "You can cancel free of charge up to a day before.")
    phone.say("Can I cancel my appointment?")
    phone.feed(events.HungUp())
    assert "cancel my appointment" in phone.dispatch
