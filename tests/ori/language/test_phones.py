import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.language.numbers import SMALL_WORDS
from ori.language.phones import caller_id, can_receive_texts, find_phone, hear_phone, spoken_digits


@pytest.mark.parametrize(
    "said",
    [
        "(416) 555-0142",
        "+1 416.555.0142",
        "4,165,550,142.",
        "4-1-6-5-5-5-0-1-4-2",
        "４１６５５５０１４２",
        "It’s four one six, um, five five five, oh one four two",
        "four sixteen triple five zero one forty-two",
        "Oh, four one six five double five o one four two",
        "oh four one six five five five oh one four two",
        "area code 416 and the number is 555-0142",
        "416, then it's 555 0142",
        "416 555 0143, sorry, 0142",
        "416 555 0143, I mean 416 555 0142",
        "416, no, 647, no sorry, 416 555 0142",
        "four one six five five four, no, five five five oh one four two",
        "not 416 555 0143, it's 416 555 0142",
        "I'm at 42 Maple Avenue and my number is 416 555 0142",
        "416 555 0142, 42 Maple Avenue",
        "416 555 0142, forty two Maple Avenue",
        "unit 4, 416 555 0142",
        "416-555-0142 extension 12",
        "416-555-0142, 3 p.m. is best",
        "416-555-0142 by the way",
        "416 555 0142, oh and I have 2 dogs",
        "416 555 0142, one moment",
        "416 555 0142. That's 416 555 0142.",
        "416 555 0142, but no calls after 9",
        "416 555 0142, sorry, I'm in unit 12",
        "Postal code M5V 2T6, 416 555 0142",
    ],
)
def test_ways_of_giving_one_number(said):
    assert hear_phone(said) == "+14165550142"


@pytest.mark.parametrize(
    ("said", "region", "number"),
    [
        ("one eight hundred five five five oh one two three", "US", "+18005550123"),
        ("555 555 0123", "US", "+15555550123"),
        ("oh two oh seven nine four six oh nine five eight", "GB", "+442079460958"),
        ("nine eight double seven six five four three two one", "IN", "+919877654321"),
        ("plus nine one 98765 43210", "CA", "+919876543210"),
        ("555 0142", "CA", None),
        ("310 1234", "CA", None),
        ("416 555 014, one moment", "CA", None),
        ("416 555 0142, sorry, 647", "CA", None),
        ("416 555 0142 or 647 555 0199", "CA", None),
        ("", "CA", None),
    ],
)
def test_other_numbers(said, region, number):
    assert hear_phone(said, region) == number


@given(
    st.sampled_from([("CA", "416[2-9][0-9]{6}"), ("IN", "98[0-9]{8}"), ("GB", "074[0-9]{8}")]),
    st.data(),
)
def test_a_digit_too_many_or_too_few_is_never_accepted(plan, data):
    region, shape = plan
    digits = list(data.draw(st.from_regex(shape, fullmatch=True)))
    place = data.draw(st.integers(1, len(digits) - 1))  # the first place can hold a trunk prefix
    if data.draw(st.booleans()):
        digits.insert(place, str(data.draw(st.integers(0, 9))))
    else:
        del digits[place]
    if data.draw(st.booleans()):
        said = "".join(
            SMALL_WORDS[int(d)] + data.draw(st.sampled_from([" ", ", "])) for d in digits
        )
    else:
        said = "".join(d + data.draw(st.sampled_from(["", "", " ", "-", ", "])) for d in digits)
    ending = data.draw(st.sampled_from(["", " thanks", " by the way", " is my home phone"]))
    assert hear_phone(f"it's {said}{ending}", region) is None


def test_a_mention_keeps_the_rest_of_the_sentence():
    mention = find_phone("Dana Whitfield, (416) 555-014, at 42 Maple Ave", "CA")
    assert (mention.number, mention.digits) == (None, "416555014")
    assert mention.rest == "Dana Whitfield, at 42 Maple Ave"
    assert find_phone("1205 King Street, unit 1104", "CA") is None
    assert find_phone("unit 1104, 1205 King Street", "CA") is None


def test_pieces():
    pieces = ["It's four one six", "um, triple five", "oh one 42."]
    assert "".join(map(spoken_digits, pieces)) == "4165550142"


@pytest.mark.parametrize(
    "raw",
    ["", "Anonymous", "client:dana", "+266696687", "+7378742833", "+86282452253", "+17378742833"],
)
def test_withheld(raw):
    assert caller_id(raw, "CA") is None


def test_who_can_be_texted():
    assert can_receive_texts(caller_id("(416) 555-0142", "CA"))
    assert not any(map(can_receive_texts, ["+442079460958", "+18005550123", "+19005550123", ""]))


@pytest.mark.parametrize(
    ("text", "extension", "rest"),
    [
        ("call 416 555 0123 extension 310", "310", "call"),
        ("(416) 555-0123, ext. 310, after 2", "310", ", after 2"),
        ("4165550123x7", "7", ""),
        ("four one six five five five oh one two three extension three one oh", "310", ""),
        ("416 555 0123 and my extension is forty four twelve", "4412", ""),
        ("extension 310 at 416 555 0123", "310", "at"),
        ("416 555 0123 ext 310, 42 Maple Avenue", "310", ", 42 Maple Avenue"),
        ("416 555 0123, the leak is in the extension", "", ", the leak is in the extension"),
        ("416 555 0123, it's a 2 x 4", "", ", it's a 2 x 4"),
    ],
)
def test_an_extension_is_kept_apart_from_the_number(text, extension, rest):
    mention = find_phone(text)
    assert (mention.number, mention.extension, mention.rest) == ("+14165550123", extension, rest)
