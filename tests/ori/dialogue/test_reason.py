import pytest

from ori.dialogue.meanings import Reason
from ori.dialogue.readers.classifier import Lesson, Topic
from ori.dialogue.readers.reason import hear_reason, reason_odds

OPENINGS = {
    Reason.JOB: "the tap in our laundry room is dripping, could someone come",
    Reason.QUOTE: "roughly how much would a new boiler cost",
    Reason.CHECK_VISIT: "what time is the plumber coming on Wednesday",
    Reason.MOVE_VISIT: "I need to move Monday's appointment to later in the week",
    Reason.CANCEL_VISIT: "we got it fixed so we don't need the visit any more",
    Reason.COMPLAINT: "your technician left a terrible mess and I'm not happy",
    Reason.BILLING: "I think there's a mistake on my invoice",
    Reason.QUESTION: "are you open on Sundays",
    Reason.PERSON: "could I speak to a real person",
    Reason.MESSAGE: "please tell Raj that Joanne called",
    Reason.SUPPLIER: "it's the supply house, your order is ready for pickup",
    Reason.APPLICANT: "I'm a licensed plumber, are you hiring",
    Reason.SOLICITATION: "we can get your business to the top of Google",
    Reason.WRONG_NUMBER: "sorry, I was trying to reach the pizza place",
}


@pytest.mark.parametrize("reason", Reason)
def test_each_reason_is_heard(reason):
    assert hear_reason(OPENINGS[reason]) is reason


@pytest.mark.parametrize("said", ["", "hello", "yes please", "um, hang on"])
def test_no_reason_is_heard_where_none_is_given(said):
    assert hear_reason(said) is None


@pytest.mark.parametrize(
    "said",
    [
        "I saw your listing on Google and my drain is blocked",
        "I'm calling from an advertising agency, our office toilet is leaking",
        "not sure I have the right number, I need a furnace repaired",
    ],
)
def test_a_customer_is_not_taken_for_a_pitch_or_a_wrong_number(said):
    assert hear_reason(said) in (Reason.JOB, None)


def test_someone_with_a_visit_is_likelier_to_ring_about_it():
    stranger, booked = (reason_odds("about Thursday", has_visit=each) for each in (False, True))

    assert booked["check_visit"] > stranger["check_visit"]
    assert set(booked) == {*Reason, "none"}
    assert sum(booked.values()) == pytest.approx(1)


def test_a_lesson_decides_a_sentence_like_it():
    taught = [Lesson(Topic.REASON, "I'm calling about the comfort club", "billing")]
    assert hear_reason("calling about the comfort club", taught) is Reason.BILLING
