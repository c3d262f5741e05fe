"""A name that someone gives wins over the one that their number is known by."""

from dataclasses import replace

import pytest

from tests.ori.dialogue.phone import CALLER, UP_TO_READ_BACK, Phone

ALICE = replace(CALLER, name="Alice Wu")
JOB, _, *THE_REST = UP_TO_READ_BACK


def after(turns, words, spoken):
    phone = Phone(caller=ALICE, spoken=spoken)
    phone.say(*[JOB, *THE_REST][:turns], words)
    return phone.state.details


@pytest.mark.parametrize("spoken", [True, False])
@pytest.mark.parametrize("turns", range(5))
@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("I'm Dana Whitfield", "Dana Whitfield"),
        ("Oh, this is Tomasz Kowalczyk", "Tomasz Kowalczyk"),
        ("Sorry, it's Dana Whitfield", "Dana Whitfield"),
        ("I'm not Alice, I'm Priya", "Priya"),
        ("This is Dana Whitfield, not Alice", "Dana Whitfield"),
        ("This isn't Alice, it's Dana", "Dana"),
        ("I'm Alice", "Alice Wu"),
    ],
)
def test_an_introduction_counts_whenever_it_comes(turns, words, name, spoken):
    # At a spoken read-back, a first name alone is how a misheard one is put right.
    mended = [f"{name} Wu"] if spoken and turns == 4 else []
    assert after(turns, words, spoken).name in [name, *mended]


@pytest.mark.parametrize("turns", range(5))
@pytest.mark.parametrize(
    "words",
    [
        "I'm Canadian",
        "This is Ridiculous",
        "It's a Moen",
        "It's American Standard",
        "It's Victoria Street",
        "It's 12 Anne Road",
        "No, it's Scarborough",
        "It's Tuesday",
        "It's April",
        "I'm Dana's mother",
        "it's rusty",
        "Mike Jones came last week",
    ],
)
def test_other_words_leave_the_name_alone(turns, words):
    assert after(turns, words, spoken=False).name == "Alice Wu"
