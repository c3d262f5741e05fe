import pytest

from ori.language.addresses import Address, find_address, match_town

TOWNS = ("Toronto", "North York", "York", "Scarborough", "High Park")
HOME = Address("42", "Maple Avenue", town="Toronto")


def heard(text, **context):
    mention = find_address(text, towns=TOWNS, **context)
    return mention and str(mention.address)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("42 Maple Avenue, Toronto", "42 Maple Avenue, Toronto"),
        ("it's forty two maple ave in toronto", "42 Maple Avenue, Toronto"),
        ("42 Maple Ave. Toronto, Ontario, m4c 1a1", "42 Maple Avenue, Toronto, M4C 1A1"),
        ("Unit 4, 42 Maple Avenue", "42 Maple Avenue, Unit 4"),
        ("4-42 Maple Avenue", "42 Maple Avenue, Unit 4"),
        ("42 Maple Avenue, apartment 12B, Scarborough", "42 Maple Avenue, Unit 12B, Scarborough"),
        ("300 Queen Street West, Toronto", "300 Queen Street West, Toronto"),
        ("18 Finch Avenue North York", "18 Finch Avenue, North York"),
        ("90 St. Clair Avenue East", "90 St Clair Avenue East"),
        ("7 Forest Hill Road", "7 Forest Hill Road"),
        ("120 Avenue Road", "120 Avenue Road"),
        ("55 Front Street", "55 Front Street"),
        ("20 5th Street", "20 5th Street"),
        ("2300 Yonge, Toronto", "2300 Yonge, Toronto"),
        ("12 The Queensway", "12 The Queensway"),
        ("9 Elm Street, Moss Park, Toronto", "9 Elm Street, Toronto"),
        ("9 Elm Street, Toronta", "9 Elm Street, Toronto"),
        ("9 Elm Street Interanto", "9 Elm Street, Toronto"),
        ("9 Elm Street, Trenton", "9 Elm Street, Trenton"),
        ("9 Toronto Street, Barrie", "9 Toronto Street, Barrie"),
        ("9 Elm Street, New York", "9 Elm Street, New York"),
        ("9 Elm Street, near the school", "9 Elm Street"),
        ("42, sorry, 44 Maple Avenue", "44 Maple Avenue"),
        ("42 Maple Avenue, I mean 44", "44 Maple Avenue"),
        ("It's on Maple Avenue", "Maple Avenue"),
    ],
)
def test_an_address_when_asked(text, address):
    assert heard(text, asked=True) == address


@pytest.mark.parametrize(
    "text",
    ["the blue house", "42 mmph shhh avenue", "uh something street", "down the road", "No thanks"],
)
def test_a_garble_gives_no_street(text):
    mention = find_address(text, asked=True, towns=TOWNS)
    assert not (mention and mention.address.street)


@pytest.mark.parametrize(
    "text",
    [
        "I have 2 blocked drains",
        "It's a 10 minute drive",
        "Come at 10 Tuesday",
        "at 2pm Main Street",
    ],
)
def test_other_numbers_are_no_address(text):
    assert heard(text) is None


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("No, it's 44", "44 Maple Avenue, Toronto"),
        ("No, 44 Maple", "44 Maple Avenue, Toronto"),
        ("It's 4, not 42", "4 Maple Avenue, Toronto"),
        ("Not 42, 24", "24 Maple Avenue, Toronto"),
        ("The house number is 7", "7 Maple Avenue, Toronto"),
        ("yes, but it's unit 4", "42 Maple Avenue, Unit 4, Toronto"),
        ("No, Maple Street", "42 Maple Street, Toronto"),
        ("It's Crescent, not Avenue", "42 Maple Crescent, Toronto"),
        ("No, it's in Scarborough", "42 Maple Avenue, Scarborough"),
        ("No, it's eleven", None),
        ("Yes, go ahead", None),
    ],
)
def test_a_correction_changes_only_its_part(text, address):
    assert heard(text, known=HOME) == address


def test_another_door_drops_the_old_unit():
    flat = Address("42", "Maple Avenue", "4", "Toronto")
    assert heard("Actually it's at 7 Birch Road", known=flat) == "7 Birch Road, Toronto"


def test_what_is_not_address_is_left_for_other_parsers():
    assert "10" not in find_address("10 Elm Street, tomorrow please", towns=TOWNS).rest


def test_a_town_must_match_whole():
    assert [match_town(town, TOWNS) for town in ("New York", "downtown Toronto")] == ["", "Toronto"]
