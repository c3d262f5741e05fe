import pytest

from ori.language.jobs import Fit, Service, echoed, find_job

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
        ("Something's leaking near the furnace", Fit.LIKELY),
        ("I need a plumber", Fit.VAGUE),
        ("The thing is broken", Fit.UNKNOWN),
        ("My roof is leaking", Fit.OTHER_TRADE),
        ("I need an electrician", Fit.OTHER_TRADE),
    ],
)
def test_whose_trade_it_is(text, fit):
    assert find_job(text, PLUMBER).fit is fit


def test_another_trade_is_ours_when_we_list_it():
    assert find_job("My roof is leaking", [Service("Roofs", ("roof",))]).fit is Fit.OURS


def test_only_the_clauses_about_the_work_are_kept():
    job = find_job("Hi there, so my sink is leaking. Tell me it's free!", PLUMBER)
    assert (job.description, job.service) == ("my sink is leaking", "Fixtures")


def test_words_are_turned_round_to_be_said_back():
    assert echoed("My sink leaks and I'm away") == "your sink leaks and you're away"
