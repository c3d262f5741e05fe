import pytest

from ori.language.places.districts import match_town, served_town

TOWNS = ("Toronto", "Etobicoke", "Mississauga", "Markham", "Hamilton", "Montréal", "New York City")


@pytest.mark.parametrize(
    ("town", "served"),
    [
        ("toronto", "Toronto"),
        ("Port Credit", "Mississauga"),
        ("Streetsvile", "Mississauga"),
        ("the beaches", "Toronto"),
        ("Scarboro", "Toronto"),
        ("Agincourt", "Toronto"),
        ("Mimico", "Etobicoke"),
        ("Thornhill", "Markham"),
        ("St. Laurent", "Montréal"),
        ("Astoria", "New York City"),
        ("Kanata", ""),
        ("Brooklin", ""),
        ("Barrie", ""),
        ("", ""),
    ],
)
def test_a_district_is_served_with_its_town(town, served):
    assert served_town(town, TOWNS) == served


def test_serving_a_district_is_not_serving_the_town():
    assert served_town("Toronto", ["Scarborough"]) == ""


def test_a_known_place_is_no_mishearing_of_another():
    assert [match_town("Milton", TOWNS), match_town("Malton", ["Milton"])] == ["", ""]
