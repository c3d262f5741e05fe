"""No sequence of the words in names, addresses and emails makes one of their parsers raise."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ori.language.emails import find_email
from ori.language.names.parsing import find_name
from ori.language.phones import find_phone
from ori.language.places.addresses import Address, find_address, find_town
from ori.language.places.districts import served_town

WORDS = """my name is it's first last and with a no Y two J. R. a b m a c double Helen stone de
    O'Neil Mrs. here not sorry 12 4, 1/2 ½ half unit # basement apartment N. SW the The rue Avenue
    St. Road, highway Park in Toronto York ON m5e 1a1 at @ dot com gmail underscore ext x oh
    4165550142 , . - ( ' İ ß"""
SOUP = st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join)
TOWNS = ("Toronto", "North York")


@settings(max_examples=500, deadline=None)
@given(SOUP | st.text(), st.booleans(), st.booleans())
def test_word_soup(text, asked, known):
    named = find_name(text, asked=asked, known="Helen Stone" * known)
    assert named is None or named.name.strip()
    home = Address("8", "Elm Road", town="Toronto") if known else None
    placed = find_address(text, asked=asked, known=home, towns=TOWNS)
    assert placed is None or placed.address
    assert served_town(find_town(text, TOWNS), TOWNS) in ("", *TOWNS)
    email = find_email(text)
    assert email is None or "@" in email.email
    phone = find_phone(text)
    assert phone is None or len(phone.extension) <= 6
