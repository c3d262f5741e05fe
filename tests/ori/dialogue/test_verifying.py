"""Which spoken details are relied on, and which are asked about or marked."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ori.booking.streets import Listing, Street, StreetList
from ori.dialogue import effects, events
from ori.dialogue.state import Phase
from ori.language.names.respelling import respelled
from ori.language.places.addresses import Address
from tests.ori.dialogue.phone import BUSINESS, CALLER, UP_TO_READ_BACK, Phone

STREETS = [
    Street("Maple Avenue", "Toronto", "40,42,44"),
    Street("Gerrard Street East", "Toronto", "7,9"),
    Street("The Kingsway", "Etobicoke", "410"),
    Street("Brimley Road", "Scarborough"),
]
JOB, NAME, ADDRESS, *THE_REST = UP_TO_READ_BACK


class Spoken(Phone):
    def __init__(self, streets=STREETS, **options):
        super().__init__(spoken=True, streets=streets, **options)

    def hears(self, *texts, **doubts):
        for text in texts:
            confidence = tuple(doubts.get(word.strip(",."), 1.0) for word in text.split())
            self.feed(events.Said(text, confidence=confidence))
        return self.spoken[-1]

    def spells(self, *texts, **doubts):
        """As a caller whose surname is asked for, and borne out by its letters."""
        for text in texts:
            self.hears(text, **doubts | ({"Whitfield": 0.3} if text == NAME else {}))
            if text == NAME:
                self.hears("W-H-I-T-F-I-E-L-D")

    def books(self):
        self.hears("Yes")
        (book,) = self.did(effects.Book)
        return book


def test_a_spelled_name_at_a_listed_door_needs_no_mark():
    phone = Spoken()
    phone.spells(*UP_TO_READ_BACK)
    assert phone.books().unverified == ()


@pytest.mark.parametrize(("word", "mark"), [("Dana", "name"), ("42", "address")])
def test_a_yes_verifies_nothing(word, mark):
    phone = Spoken()
    phone.spells(*UP_TO_READ_BACK, **{word: 0.6})
    assert phone.books().unverified == (mark,)


def test_a_spelled_name_that_is_said_again_is_mended_where_it_differs():
    phone = Spoken()
    phone.hears(JOB, "Andre Baptist", Baptist=0.2)
    phone.hears("It's B-A-P-T-I-S-T", ADDRESS, *THE_REST, "No, my name is Andre Baptiste")
    assert phone.books().details.name == "Andre Baptiste"


def test_a_number_after_a_garbled_word_is_unverified():
    phone = Spoken()
    phone.spells(JOB, NAME, "A thud or 42 Maple Avenue, Toronto", *THE_REST, **{"or": 0.2})
    assert phone.books().unverified == ("address",)


@pytest.mark.parametrize(
    "address", ["40 Maple Avenue, Toronto", "42 Maple, Toronto", "One or 42 Maple Avenue, Toronto"]
)
def test_an_address_that_is_easily_misheard_is_unverified_however_sure(address):
    phone = Spoken()
    phone.spells(JOB, NAME, address, *THE_REST)
    assert phone.books().unverified == ("address",)


def test_a_surname_that_was_not_spelled_is_unverified_however_sure():
    phone = Spoken()
    phone.hears(JOB, "Eleanor Price", ADDRESS, *THE_REST)
    assert phone.books().unverified == ("name",)


def test_with_no_list_and_no_confidence_only_what_is_on_file_is_verified():
    phone = Spoken(streets=())
    phone.say(*UP_TO_READ_BACK)
    assert phone.books().unverified == ("name", "address", "time")


@pytest.mark.parametrize("marks", [(), ("name", "address")])
def test_what_is_on_file_is_as_verified_as_it_was(marks):
    known = replace(CALLER, name=NAME, address=ADDRESS, unverified=marks)
    phone = Spoken(streets=(), caller=known)
    phone.hears(JOB, "Yes", *THE_REST)
    assert phone.books().unverified == marks


def test_nothing_typed_is_marked():
    phone = Phone()
    phone.say(*UP_TO_READ_BACK, "Yes")
    assert phone.did(effects.Book)[0].unverified == ()


def test_a_doubtful_surname_is_spelled_at_once_and_a_misheard_letter_mended():
    phone = Spoken()
    assert "spell your last name" in phone.hears(JOB, "Dana Collins", Collins=0.3)
    assert "address" in phone.hears("C-O-L-L-I-N-F")
    assert "C, O, L, L, I, N, S" in phone.hears(ADDRESS, *THE_REST)
    book = phone.books()
    assert (book.details.name, book.unverified) == ("Dana Collins", ("name",))


def test_letters_that_agree_with_the_word_verify_it():
    phone = Spoken()
    phone.hears(JOB, NAME, "W-H-I-T-F-I-E-L-D", ADDRESS, *THE_REST, Whitfield=0.3)
    assert phone.books().unverified == ()


@pytest.mark.parametrize("instead", ["No thank you", "mumble", "Yes"])
def test_a_caller_who_will_not_spell_is_booked_all_the_same(instead):
    phone = Spoken()
    phone.hears(JOB, NAME, instead, ADDRESS, *THE_REST, Whitfield=0.3)
    book = phone.books()
    assert (book.details.name, book.unverified) == (NAME, ("name",))


def test_a_street_that_is_not_listed_is_spelled_and_found():
    phone = Spoken()
    assert "name of the street" in phone.hears(JOB, NAME, "7 Harold Street, Toronto")
    phone.hears("G-E-R-R-A-R-B", *THE_REST)
    assert str(phone.books().details.address) == "7 Gerrard Street East, Toronto"


def test_a_door_that_is_not_listed_is_asked_once_and_then_booked_with_a_mark():
    phone = Spoken()
    phone.spells(JOB, NAME, "52 Maple Avenue, Toronto")
    assert "one digit at a time" in phone.spoken[-1]
    phone.hears("5, 2", *THE_REST)
    book = phone.books()
    assert (book.details.address.number, book.unverified) == ("52", ("address",))


def test_a_listed_door_needs_no_question_about_its_town():
    phone = Spoken()
    phone.hears(JOB, NAME, "20 Brimley Road")
    assert phone.state.phase is Phase.CALLER_ID
    assert phone.state.details.address.town == "Scarborough"


def test_a_street_corrected_at_the_read_back_is_checked_again():
    phone = Spoken()
    phone.hears(*UP_TO_READ_BACK, "No, it's 42 Brimley Road, Hamilton", "No", "Scarborough")
    assert phone.state.checked == phone.state.details.address


@pytest.mark.parametrize(
    ("heard", "listing", "street"),
    [
        (Address("42", "Maple Avenue", town="North York"), Listing.FOUND, "Maple Avenue"),
        (Address("42A", "Maple"), Listing.FOUND, "Maple Avenue"),
        (Address("410", "The King's Way"), Listing.FOUND, "The Kingsway"),
        (Address("9", "Jerard Street"), Listing.FOUND, "Gerrard Street East"),
        (Address("42", "Maple Avenue", town="Hamilton"), Listing.OTHER_TOWN, "Maple Avenue"),
        (Address("4", "Maple Avenue"), Listing.NO_NUMBER, "Maple Avenue"),
        (Address("42", "Maple Road"), Listing.NO_NUMBER, "Maple Road"),
        (Address("42", "Sunset Avenue"), Listing.NO_STREET, "Sunset Avenue"),
    ],
)
def test_looking_up_an_address(heard, listing, street):
    found, address = StreetList(STREETS).look_up(heard)
    assert (found, address.street, address.number) == (listing, street, heard.number)


def test_a_street_whose_letters_were_agreed_to_is_never_swapped_for_a_like_one():
    heard = Address("9", "Jerard Street")
    assert StreetList(STREETS).look_up(heard, exactly=True) == (Listing.NO_STREET, heard)


@pytest.mark.parametrize(
    ("letters", "said", "name"),
    [
        ("AMDERSON", "ANDERSON", "ANDERSON"),
        ("FANCHEZ", "SANCHES", "SANCHEZ"),
        ("REID", "REED", "REID"),
        ("THOMSON", "THOMPSON", "THOMSON"),
        ("NGUYEN", "WIN", "NGUYEN"),
    ],
)
def test_a_misheard_letter_is_mended_and_an_unusual_spelling_kept(letters, said, name):
    assert respelled(letters, said) == name


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text("ABEFMNST", min_size=2, max_size=12))
def test_letters_that_spell_what_was_said_are_never_changed(letters):
    assert respelled(letters, letters) == letters


def test_a_few_known_streets_never_override_the_list_or_a_street_heard_surely():
    knows_another = replace(BUSINESS, streets=("Mabel Avenue",))
    for streets, doubts in ((STREETS, {"Maple": 0.3}), ((), {})):
        phone = Spoken(streets, business=knows_another)
        phone.hears(JOB, NAME, ADDRESS, **doubts)
        assert phone.state.details.address.street == "Maple Avenue"


def test_spelling_a_surname_keeps_a_middle_name():
    phone = Spoken()
    phone.hears(JOB, "Mary Ann Reed", "R-E-I-D", Reed=0.3)
    assert phone.state.details.name == "Mary Ann Reid"


def test_a_surname_with_another_spelling_is_never_verified_by_ear():
    phone = Spoken()
    phone.hears(JOB, "Dana Clark", ADDRESS, *THE_REST)
    assert phone.books().unverified == ("name",)
