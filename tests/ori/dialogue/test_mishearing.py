"""What a spoken call does about being misheard."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ori.booking.business import Service
from ori.dialogue import effects, events
from ori.dialogue.state import Phase
from ori.dialogue.wording import Wording
from tests.ori.dialogue.phone import BUSINESS, NOW, UP_TO_READ_BACK, Phone
from tests.ori.dialogue.test_invariants import LINES, play

KNOWS_STREETS = replace(BUSINESS, streets=("Gerrard Street", "Forest Hill Road"))


@pytest.fixture
def phone():
    phone = Phone(spoken=True, business=KNOWS_STREETS)
    phone.say(*UP_TO_READ_BACK)
    return phone


def booked(phone):
    phone.say("Yes")
    (book,) = phone.did(effects.Book)
    return book.details


def test_the_surname_is_spelled_back_once(phone):
    assert "I have Whitfield as W, H, I, T, F, I, E, L, D." in phone.spoken[-1]
    assert "W, H" not in phone.say("No, make it two")


def test_a_rejected_name_is_spelled_and_then_given_a_word_for_each_letter(phone):
    assert "What should I change?" in phone.say("No")
    assert "spell your last name" in phone.say("My surname")
    assert "I have F, I, N, E." in phone.say("F-I-N-E")
    assert "a word for each letter" in phone.say("No")
    phone.say("F for fire. Y for yellow. N for north. E for egg.", "Yes")
    assert booked(phone).name == "Dana Fyne"
    assert not phone.did(effects.Alert)


def test_a_name_said_again_is_spelled_where_it_differs(phone):
    assert "spell your first name" in phone.say("No, my name is Dina Whitfield")
    phone.say("D-E-E-N-A", "Yes")
    assert booked(phone).name == "Deena Whitfield"


def test_a_spelling_that_never_comes_right_is_marked_and_costs_no_booking(phone):
    phone.say("No, my last name is wrong", "F-I-N-E", "No")
    phone.say(*["F for fire. I for India. N for north.", "No"] * 3)
    phone.say("Yes")
    (book,) = phone.did(effects.Book)
    assert "name" in book.unverified


def test_a_garbled_spelling_raises_no_alarm(phone):
    phone.say("No, my last name is wrong", "F-I-N-E", "No")
    phone.say("O for Orange, Cave of Kitchen, Apple, Eiffel Frank, O for Orange, R for Robert.")
    assert not phone.did(effects.Alert)


def test_zed_is_heard_though_it_is_written_as_said(phone):
    phone.say("No, my last name is wrong")
    assert "I have Z, H, A, O." in phone.say("It said H-A-O.")


def test_a_caller_who_says_their_name_rather_than_spell_it_is_not_stuck(phone):
    phone.say("No, my last name is wrong", "Dana Whitford", "Yes")
    assert booked(phone).name == "Dana Whitford"


def test_a_street_is_spelled_and_the_house_number_keyed(phone):
    phone.say("No, the street name is wrong", "F-O-R-E-S-T-H-I-L-L", "Yes")
    assert "digit" in phone.say("No, the house number is wrong")
    phone.feed(events.Keyed("115"))
    assert str(booked(phone).address) == "115 Forest Hill Avenue, Toronto"


def test_an_address_missed_twice_is_taken_in_pieces():
    phone = Phone(spoken=True)
    phone.say(*UP_TO_READ_BACK[:2], "mumble", "mumble", "7, 1", "E-L-M", "Yes", "It's a crescent")
    phone.say("Yes", *UP_TO_READ_BACK[3:])
    assert str(booked(phone).address) == "71 Elm Crescent, Toronto"


def test_correcting_the_number_keeps_a_street_that_is_misheard_this_time(phone):
    phone.say("No, it's 44 Mabel Avenue")
    assert str(booked(phone).address) == "44 Maple Avenue, Toronto"


@pytest.mark.parametrize(("spoken", "street"), [(True, "Gerrard Street"), (False, "Gerard Street")])
def test_only_a_spoken_street_is_taken_for_a_known_one(spoken, street):
    phone = Phone(spoken=spoken, business=KNOWS_STREETS)
    phone.say(*UP_TO_READ_BACK[:2], "9 Gerard Street, Toronto")
    assert phone.state.details.address.street == street


@pytest.mark.parametrize(
    "heard", ["12.4-6 Link Road", "12-46 Link Road", "1246-Link Road", "1246th-Link Road"]
)
def test_a_recognisers_punctuation_is_no_part_of_a_house_number(heard):
    phone = Phone(spoken=True)
    phone.say(*UP_TO_READ_BACK[:2], heard)
    assert str(phone.state.details.address) == "1246 Link Road"


def test_a_trade_word_is_known_by_its_sound_when_asked_for_again():
    business = replace(BUSINESS, services=(Service("Taps", ("faucet",)),))
    phone = Phone(spoken=True, business=business)
    phone.say("I need a plumber", "I need a new force it")
    job = phone.state.details.job
    assert (job.service, job.description) == ("Taps", "I need a new force it")


def test_a_digit_heard_as_a_word_completes_a_number():
    phone = Phone(spoken=True)
    phone.say(*UP_TO_READ_BACK[:3], "No, use for 1, 6, 5, 5, 5, 0, 1, 7, 7")
    assert phone.state.details.phone == "+14165550177"


def test_danger_and_a_person_are_heard_while_spelling(phone):
    phone.say("No, my last name is wrong")
    assert "nine one one" in phone.say("W-H-I, wait, I smell gas")


def test_a_clinic_asks_for_no_address():
    phone = Phone(business=replace(BUSINESS, at_premises=True))
    assert "We'd see you tomorrow" in phone.say(*UP_TO_READ_BACK[:2], *UP_TO_READ_BACK[3:])
    assert not booked(phone).address


def test_chest_pain_is_sent_to_911_and_not_out_of_doors():
    reply = Phone().say("My father has chest pain")
    assert "nine one one" in reply and "get out" not in reply.lower()


def test_calling_back_later_asks_for_no_later_slot(phone):
    assert "Goodbye" in phone.say("No, don't book it. I'll call back later.")


REPAIRS = ("The street", "My first name", "The house number", "The city", "B-O-B", "4, 4", "Road")
moves = st.builds(events.Said, st.sampled_from((*LINES, *REPAIRS * 3, "Yes", "No", "mumble")))


@settings(max_examples=60)
@given(st.integers(1, 5), st.lists(moves | st.just(events.Keyed("12")), min_size=1, max_size=9))
def test_however_a_repair_goes_only_a_read_back_books_and_the_call_ends(start, loop):
    phone = Phone(spoken=True, business=KNOWS_STREETS)
    phone.say(*UP_TO_READ_BACK[:start])
    for turn in range(120):
        if phone.state.phase is Phase.ENDED:
            break
        before = len(phone.did(effects.Book))
        play(phone, loop[turn % len(loop)])
        for book in phone.did(effects.Book)[before:]:
            assert any(
                Wording(False, NOW.date()).read_back(book.details, phone.state.business) in x
                for x in phone.spoken
            )
    assert phone.state.phase is Phase.ENDED
