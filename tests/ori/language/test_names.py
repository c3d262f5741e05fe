import pytest

from ori.language.names.parsing import find_name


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
        ("sure it's mei ling chow", "Mei Ling Chow"),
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


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("MA r t in FL e t CH er", "Martin Fletcher"),
        ("h e l e n p a r k e r", "Helen Parker"),
        ("yes it's So p h i e-- t UCK er", "Sophie Tucker"),
        ("o l i v e r z w i c k l e r", "Oliver Zwickler"),
        ("M A R K O W I T Z", "Markowitz"),
        ("Helen, H-E-L-E-N-P-A-R-K-E-R", "Helen Parker"),
        ("Tim, that's T-I-M, no E, Whyte with a Y", "Tim Whyte"),
        ("john no h, smith with a y", "Jon Smyth"),
        ("Catherine with a K, Brown with an E", "Katherine Browne"),
        ("Philip with two Ls Ward", "Phillip Ward"),
        ("it's neil macleod m a c", "Neil Macleod"),
        ("neil mcleod m a c", "Neil MacLeod"),
        ("tom t o m baker", "Tom Baker"),
    ],
)
def test_letters_settle_a_name(text, name):
    assert heard(text, asked=True) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("mark young", "Mark Young"),
        ("helen church", "Helen Church"),
        ("sam house", "Sam House"),
        ("Green", "Green"),
        ("mary jane cook", "Mary Jane Cook"),
        ("helen is my first name stone is my last name", "Helen Stone"),
        ("helen last name stone", "Helen Stone"),
        ("it's tom and helen abbott", "Tom Abbott"),
        ("it's chris christine novak", "Christine Novak"),
        ("Surname Stone, first name Helen", "Helen Stone"),
        ("the helen Novak", "Helen Novak"),
        ("Novak, Helen", "Helen Novak"),
        ("oh my name it's mrs ada clarke", "Ada Clarke"),
        ("it's raj from acme supply", "Raj"),
        ("my name or his mine's rosa marino he's tariq", "Rosa Marino"),
        ("i'm helen wu and my dad is mr chan", "Helen Wu"),
        ("my name is helen wu and her name is rosa", "Helen Wu"),
        ("T. S. Abbott", "T. S. Abbott"),
        ("J. R. R. Abbott", "J. R. R. Abbott"),
        ("A L Smith", "A L Smith"),
        ("Helen J. Abbott", "Helen J. Abbott"),
        ("maria de la cruz", "Maria De La Cruz"),
        ("Pieter van der Berg", "Pieter van der Berg"),
        ("anne-marie o'neil-stone", "Anne-Marie O'Neil-Stone"),
        ("oluwaseun adeyemi", "Oluwaseun Adeyemi"),
        ("Nguyễn Văn Minh", "Nguyễn Văn Minh"),
        ("Ling Ling Chen", "Ling Ling Chen"),
        ("Zuleika Brandvold is my name.", "Zuleika Brandvold"),
        ("I go by Zuleika Brandvold", "Zuleika Brandvold"),
        ("On Friday, I think, it was booked for Zuleika Brandvold.", "Zuleika Brandvold"),
        ("helen wu, it's helen dot wu at gmail dot com", "Helen Wu"),
    ],
)
def test_a_name_is_kept_whole(text, name):
    assert heard(text, asked=True) == name


@pytest.mark.parametrize("talk", ["how do i shut it off", "will you come today", "pipe burst"])
def test_talk_after_a_name_is_left_over(talk):
    mention = find_name(f"rob stone {talk}", asked=True)
    assert (mention.name, mention.rest) == ("Rob Stone", f", {talk}")


@pytest.mark.parametrize(
    "text",
    [
        "just walked in",
        "sounds great",
        "Sounds good",
        "driving home lol",
        "who's asking",
        "will do",
        "love you",
        "lemme check",
        "happy birthday",
        "i am on my way",
        "mia dot ortiz at gmail dot com",
        "mia@example.com",
        "Mike Chen told me to call",
        "I want to see Dr. Helen Abbott",
        "I'm at 12 Victoria Park Avenue",
    ],
)
def test_casual_talk_is_no_name(text):
    assert heard(text, asked=True) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("hey it's raj over at acme just letting tom know", "Raj"),
        ("Hi, I'm Tom, I need a plumber", "Tom"),
        ("I'm mark I want a visit", "Mark"),
        ("this is helen stone my tap drips", "Helen Stone"),
        ("I'm not feeling well", None),
        ("I'm Sick", None),
        ("this is getting worse", None),
        ("the water, it's rusty", None),
        ("it's Scarborough", None),
        ("my dog's name is Rex", None),
        ("a visit with Dr. Abbott", None),
    ],
)
def test_unasked_only_the_callers_own_name_counts(text, name):
    assert heard(text) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("myself sunita rao", "Sunita Rao"),
        ("hello myself priya nair from brampton", "Priya Nair"),
        ("i'll do it myself thanks", None),
        ("myself and my wife", None),
        ("lucy sunday", "Lucy Sunday"),
        ("my name is helen close, 416 555 0100", "Helen Close"),
        ("maybe friday", None),
        ("very close", None),
        ("tell john friday", None),
        ("constable okafor", "Okafor"),
        ("it's nurse patel", "Patel"),
        ("father is home", None),
    ],
)
def test_other_ways_to_answer(text, name):
    assert heard(text, asked=True) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Put it under my son, Marco Silva. He'll let you in.", "Marco Silva"),
        ("could you book it in my partner's name, Lee Chang?", "Lee Chang"),
        ("make it under my wife maria lopez", "Maria Lopez"),
        ("change the name to Omar Haddad", "Omar Haddad"),
        ("put it under my husband, he's home", None),
        ("don't put it under my son, Marco Silva", None),
        ("my son Marco Silva will be home", None),
        ("put it under my wife's name, Friday is fine", None),
    ],
)
def test_a_booking_is_handed_to_someone_else(text, name):
    assert heard(text, known="Dana Whitfield") == name


@pytest.mark.parametrize("asked", [True, False])
def test_a_business_is_not_a_person(asked):
    assert heard("this is Baxter Roofing calling", asked=asked) is None
    assert heard("Summit Insurance here", asked=asked) is None
    assert heard("this is Dana from Baxter Roofing", asked=asked) == "Dana"
