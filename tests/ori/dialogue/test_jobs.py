import pytest

from ori.booking.business import Service
from ori.booking.details import Fit
from ori.dialogue.readers.jobs import judge
from ori.dialogue.wording import echoed
from tests.ori.dialogue.phone import Phone

PLUMBER = (
    Service("Leaks", ("leak", "pipe")),
    Service("Fixtures", ("sink", "toilet", "water heater")),
    Service("Plumbing", ("plumber",)),
)


@pytest.mark.parametrize(
    ("text", "fit"),
    [
        ("Both toilets are running", Fit.OURS),
        ("The pipe by the furnace drips", Fit.OURS),
        ("The bath takes an hour to empty", Fit.LIKELY),
        ("The thing is broken", Fit.VAGUE),
        ("I want a gas line run out to the barbecue", Fit.UNKNOWN),
        ("My roof is leaking", Fit.OTHER_TRADE),
        ("I need an electrician", Fit.OTHER_TRADE),
    ],
)
def test_whose_trade_it_is(text, fit):
    assert judge(text, PLUMBER).fit is fit


def test_another_trade_is_ours_when_we_list_it():
    assert judge("My roof is leaking", [Service("Roofs", ("roof",))]).fit is Fit.OURS


@pytest.mark.parametrize(
    ("said", "job"),
    [
        ("Hi there, so my sink is leaking.", "my sink is leaking"),
        (
            "hi the toilet keeps running and my son had a go at it and now it's worse",
            "the toilet keeps running and my son had a go at it and now it's worse",
        ),
        ("I'm looking at a blocked toilet", "I'm looking at a blocked toilet"),
    ],
)
def test_the_job_is_kept_in_the_callers_words(said, job):
    phone = Phone(spoken=True)
    phone.say(said)
    assert phone.state.details.job.description == job


def test_words_are_turned_round_to_be_said_back():
    assert echoed("My sink leaks and I'm away") == "your sink leaks and you're away"
