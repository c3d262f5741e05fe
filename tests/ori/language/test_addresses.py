import pytest

from ori.language.places.addresses import Address, find_address, find_town, match_town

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


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("88 S. Elm St., Dayton", "88 South Elm Street, Dayton"),
        ("88 St. Paul Ave. E., Apt. 2C, Dayton", "88 St Paul Avenue East, Unit 2C, Dayton"),
        ("88 W St. Paul Ave, St. Louis", "88 West St Paul Avenue, St. Louis"),
        ("88 Elm St. St. Catharines", "88 Elm Street, St. Catharines"),
        ("88 Dr. Martin Luther King Jr. Blvd", "88 Dr. Martin Luther King Jr. Boulevard"),
        ("88 John F. Kennedy Road, Erie", "88 John F. Kennedy Road, Erie"),
        ("88 E Street NW, Washington, DC 20001", "88 E Street NW, Washington, 20001"),
        ("88 I Street, N.E., Washington", "88 I Street NE, Washington"),
        ("eighty eight fifth avenue south west calgary", "88 Fifth Avenue Southwest, Calgary"),
        ("10230 104 Street NW, Edmonton", "10230 104 Street NW, Edmonton"),
        ("36 1/2 Elm Road", "36 1/2 Elm Road"),
        ("36½ Elm Road", "36 1/2 Elm Road"),
        ("thirty six and a half elm road", "36 1/2 Elm Road"),
        ("3, 1, 8 Elm Road", "318 Elm Road"),
        ("unit 3, 8 Elm Road", "8 Elm Road, Unit 3"),
        ("88B Elm Road", "88B Elm Road"),
        ("1204-88 Elm Road", "88 Elm Road, Unit 1204"),
        ("88 elm road apartment b toronto", "88 Elm Road, Unit B, Toronto"),
        ("88 elm road basement apartment toronto", "88 Elm Road, Basement Unit, Toronto"),
        ("the basement apartment at 88 Elm Road", "88 Elm Road, Basement Unit"),
        ("88 Elm Road Rear, Erie", "88 Elm Road, Rear Unit, Erie"),
        ("88 Hwy 7 E, Markham", "88 Highway 7 East, Markham"),
        ("88 county road 12 picton", "88 County Road 12, Picton"),
        ("88 9 Mile Road, Warren", "88 9 Mile Road, Warren"),
        ("88 Seven Oaks Road, Three Rivers", "88 Seven Oaks Road, Three Rivers"),
        ("88 Avenue J, Brooklyn", "88 Avenue J, Brooklyn"),
        ("88 Avenue of the Americas, New York, NY", "88 Avenue of the Americas, New York"),
        ("88 Oak Grove Church Road, Great Falls", "88 Oak Grove Church Road, Great Falls"),
        ("88 Elm Street Extension, Fond du Lac", "88 Elm Street Extension, Fond du Lac"),
        ("88 elm street twin falls idaho", "88 Elm Street, Twin Falls"),
        ("88 elm street north bay", "88 Elm Street, North Bay"),
        ("88 queens quay east toronto m5e 1a1", "88 Queens Quay East, Toronto, M5E 1A1"),
        ("88 elm road m five e one a one", "88 Elm Road, M5E 1A1"),
        ("88 the esplanade toronto", "88 The Esplanade, Toronto"),
        ("88 the west mall etobicoke", "88 The West Mall, Etobicoke"),
        ("88, rue Sainte-Anne O., Montréal", "88 rue Sainte-Anne Ouest, Montréal"),
        ("88 chemin de la montagne gatineau", "88 chemin de la Montagne, Gatineau"),
        ("88 Elm Road, Scarboro", "88 Elm Road, Scarborough"),
        ("88 elm road 2nd floor toronto", "88 Elm Road, 2nd Floor, Toronto"),
        ("88 elm road north haven", "88 Elm Road, North Haven"),
        ("88 ohio highway 4 dayton", "88 Ohio Highway 4, Dayton"),
        ("88 N. Old Fish Market, Bay Of Islands", "88 North Old Fish Market, Bay Of Islands"),
        ("88 Elm Road, King of Prussia", "88 Elm Road, King of Prussia"),
        ("88 Elm Road, Thanks", "88 Elm Road"),
        ("88 Elm Road, Unit B", "88 Elm Road, Unit B"),
        ("88 Elm Road, Buzzer", "88 Elm Road"),
        ("4-88 Old Fish Market, Bay Of Islands", "88 Old Fish Market, Unit 4, Bay Of Islands"),
        ("88 wychwood park toronto", "88 Wychwood Park, Toronto"),
    ],
)
def test_an_address_is_kept_whole_with_no_list_of_towns(text, address):
    assert str(find_address(text, asked=True).address) == address


@pytest.mark.parametrize("towns", [(), TOWNS])
@pytest.mark.parametrize(
    ("address", "talk"),
    [
        ("8 Elm Road, Toronto", "but where is the valve"),
        ("8 Elm Road, Toronto", "it's getting smoky in here"),
        ("8 Elm Road, Toronto", "red brick bungalow"),
        ("8 Elm Road", "blue door"),
        ("8 Elm Road", "north of the park"),
        ("8 Elm Road, Orillia", "it's the third laneway past 20 oak street"),
        ("8 Sorauren", "that's just off dundas"),
    ],
)
def test_talk_after_an_address_is_left_over(address, talk, towns):
    said = f"we're at {address.lower().replace(',', '')} {talk}"
    mention = find_address(said, asked=True, towns=towns)
    assert (str(mention.address), mention.rest) == (address, f"we're at , {talk}")


def test_a_flooded_flat_is_no_address():
    assert heard("The basement apartment is flooding", known=HOME) is None


@pytest.mark.parametrize(
    ("text", "town"),
    [
        ("yeah leslieville toronto", "Toronto"),
        ("yes leaside it's part of toronto", "Toronto"),
        ("Leaside", "Leaside"),
        ("scarboro", "Scarborough"),
        ("barrie it's north of toronto", "Barrie"),
        ("york region", "York Region"),
        ("new york", "New York"),
        ("m4c 1a1", ""),
    ],
)
def test_the_answer_to_which_town(text, town):
    assert find_town(text, TOWNS) == town


@pytest.mark.parametrize("asked", [True, False])
def test_a_name_after_the_street_is_left_over(asked):
    mention = find_address("42 Maple Avenue, Dana Whitfield", asked=asked, towns=TOWNS)
    assert str(mention.address) == "42 Maple Avenue"
    assert "Dana Whitfield" in mention.rest


@pytest.mark.parametrize(
    ("text", "town"),
    [
        ("4 Elm Street, Dana Point", "Dana Point"),
        ("4 Elm Street, Ann Arbor", "Ann Arbor"),
        ("4 Elm Street, Jim Thorpe, PA", "Jim Thorpe"),
        ("4 Elm Street in Jim Thorpe", "Jim Thorpe"),
    ],
)
def test_a_town_may_sound_like_a_person(text, town):
    assert heard(text, asked=True) == f"4 Elm Street, {town}"
