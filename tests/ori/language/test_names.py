import pytest

from ori.language.names import find_name


def heard(text, **context):
    mention = find_name(text, **context)
    return mention and mention.name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Dana Whitfield", "Dana Whitfield"),
        ("dana whitfield.", "Dana Whitfield"),
        ("Yeah, sure, it's Siobhan O'Brien.", "Siobhan O'Brien"),
        ("Um, Jean-Luc de Souza", "Jean-Luc de Souza"),
        ("This is Mrs. Nguyen", "Nguyen"),
        ("May Chen", "May Chen"),
        ("Will Ng", "Will Ng"),
        ("Grace Oh", "Grace Oh"),
        ("José Álvarez", "José Álvarez"),
        ("Dana, sorry, Diana Whitfield", "Diana Whitfield"),
        ("First name is Dana, last name is Whitfield", "Dana Whitfield"),
        ("Priya Raman and my number is below", "Priya Raman"),
        ("Put it under Okafor", "Okafor"),
        ("D-A-N-A", "Dana"),
        ("d a n a, l e e", "Dana Lee"),
        ("D, A, N, A.", "Dana"),
        ("Dana, last name W H I T F I E L D", "Dana Whitfield"),
        ("Shawn Kelly, that's S-E-A-N", "Sean Kelly"),
        ("Bel, B as in boy, E, double L", "Bell"),
        ("Kate O'Brien, O-B-R-I-E-N", "Kate O'Brien"),
        ("Dana Whitfield, D-A-Y-N-A-W-H-I-T-F-I-E-L-D", "Dayna Whitfield"),
    ],
)
def test_a_name_when_asked(text, name):
    assert heard(text, asked=True) == name


@pytest.mark.parametrize(
    "text",
    [
        "No thanks",
        "What?",
        "I'd rather not say",
        "Why do you need it",
        "It's leaking everywhere",
        "mmph shhh",
        "forty two",
        "Tomorrow",
        "<b>Dana</b>",
        "",
    ],
)
def test_not_a_name_even_when_asked(text):
    assert heard(text, asked=True) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Hi, this is Dana Whitfield, my sink leaks", "Dana Whitfield"),
        ("my name is dana whitfield and my sink leaks", "Dana Whitfield"),
        ("Hello, Omar Haddad here. The tap drips.", "Omar Haddad"),
        ("I'm freezing in here", None),
        ("This is ridiculous", None),
        ("It's Tuesday", None),
        ("Dana Whitfield", None),
    ],
)
def test_unasked_a_name_needs_introducing(text, name):
    assert heard(text) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("No, it's Dayna", "Dayna Whitfield"),
        ("No, it's Whitford, not Whitfield", "Dana Whitford"),
        ("My last name is Okafor", "Dana Okafor"),
        ("It's spelled W-H-I-T-F-E-L-D", "Dana Whitfeld"),
        ("Dandy", None),
        ("No, it's Scarborough", None),
    ],
)
def test_a_correction_changes_only_its_part(text, name):
    assert heard(text, known="Dana Whitfield") == name
