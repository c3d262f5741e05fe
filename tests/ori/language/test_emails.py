import pytest

from ori.language.emails import find_email


@pytest.mark.parametrize(
    ("text", "email", "rest"),
    [
        ("Mia.Ortiz@Example.com", "mia.ortiz@example.com", ""),
        ("My email is mia+home@example.co.uk. Thanks", "mia+home@example.co.uk", "Thanks"),
        ("it's mia dot ortiz at gmail dot com", "mia.ortiz@gmail.com", ""),
        ("Mia Ortiz, and my email is mia at example dot ca", "mia@example.ca", "Mia Ortiz"),
        ("m i a underscore o r t at yahoo dot c a thanks", "mia_ort@yahoo.ca", "thanks"),
        ("M-I-A dash nineteen eighty four at hot mail dot com", "mia-1984@hotmail.com", ""),
        ("email me at mia ortiz two oh five at outlook.com", "miaortiz205@outlook.com", ""),
        ("b as in boy, e, double l at example dot org", "bell@example.org", ""),
        ("it's mia dot ortiz@gmail.com", "mia.ortiz@gmail.com", ""),
        ("will dot call at north end plumbing dot com", "will.call@northendplumbing.com", ""),
        ("mia at example dot co dot uk and come at ten", "mia@example.co.uk", "and come at ten"),
        ("mortiz at gmail", "mortiz@gmail.com", ""),
        ("it's home at example dot com", "home@example.com", ""),
        ("mia at mail dot utoronto dot ca", "mia@mail.utoronto.ca", ""),
    ],
)
def test_an_email_and_what_is_left(text, email, rest):
    mention = find_email(text)
    assert (mention.email, mention.rest) == (email, rest)


@pytest.mark.parametrize(
    "text",
    [
        "Come at ten on the dot",
        "I'm at 42 Maple Avenue",
        "I found you at example dot com",
        "I was looking at example.com",
        "Mia at the front desk",
        "at gmail dot com",
        "@",
        "",
    ],
)
def test_no_email(text):
    assert find_email(text) is None


@pytest.mark.parametrize(
    ("said", "email"),
    [
        ("mia dot ortiz at example dot C A", "mia.ortiz@example.ca"),
        ("J K underscore two zero five at big dash firm dot C O dot U K", "jk_205@big-firm.co.uk"),
        ("M, I, A at gmail dot com", "mia@gmail.com"),
    ],
)
def test_a_dictated_email(said, email):
    assert find_email(said).email == email
