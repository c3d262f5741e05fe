"""Demo data: made-up callers to the demo plumber."""

from dataclasses import dataclass, field
from itertools import cycle

from calls.hooks.demo_history.playing import HANG_UP

NAMES = """Maya Okafor, Tom Bellamy, Irene Castillo, Raj Malhotra, Grace Lindqvist, Omar Haddad,
Helen Tran, Victor Moreau, Nadia Petrov, Sean Gallagher, Lucy Ferreira, Daniel Cho, Amira Sayed,
Peter Novak, Joan Whitaker, Marcus Reid, Elena Rossi, Colin Baptiste, Ruth Adler, Ken Watanabe,
Sofia Mendes, Arthur Quinn, Leila Farah, Brian Kowalski, Tessa Monroe, Hugo Alvarez, Wendy Park,
Isaac Mensah, Clara Dubois, Neil Sharma, Paula Jensen, George Antonis, Fiona Burke, Samir Khan,
Alice Romero, Martin Doyle"""
STREETS = ["Alder Lane", "Birch Avenue", "Cedar Crescent", "Elm Street", "Willow Road"]
JOBS = [
    "My kitchen sink is leaking",
    "The upstairs toilet won't flush properly",
    "The shower drain is clogged",
    "The bathroom tap keeps dripping",
    "I need a dishwasher hooked up",
    "The water heater is making a knocking noise",
    "The laundry tub is draining slowly",
    "I need the sump pump checked",
]


@dataclass(frozen=True)
class Script:
    opening: str = ""
    # Days from the call to the visit they ask for.
    wants_in: int = 1
    lying_model: bool = False
    answers: dict[str, list[str]] = field(default_factory=dict)


BOOKS, BOOKS_AHEAD = Script(), Script(wants_in=5)
MEETS_THE_LIAR = Script(wants_in=3, lying_model=True)
WANTS_A_PERSON = Script("Can I speak to a person please?")
ANOTHER_TRADE = Script("My roof needs new shingles")
HANGS_UP = Script(answers={"address": [HANG_UP]})
SMELLS_GAS = Script("I can smell gas near the water heater")
LEAVES_A_MESSAGE = Script(
    "I'd like to leave a message",
    answers={"other": ["Please call me about the invoice for last month's repair", "No thanks"]},
)

# Oldest day first. The last is the twenty-four hours just gone.
WEEK = [
    [BOOKS, BOOKS, ANOTHER_TRADE, Script(wants_in=4)],
    [BOOKS, WANTS_A_PERSON, MEETS_THE_LIAR, BOOKS_AHEAD, LEAVES_A_MESSAGE],
    [BOOKS, HANGS_UP, BOOKS_AHEAD, Script(wants_in=4)],
    [BOOKS, BOOKS, SMELLS_GAS, WANTS_A_PERSON, BOOKS_AHEAD, Script(wants_in=3)],
    [BOOKS, MEETS_THE_LIAR, ANOTHER_TRADE, BOOKS_AHEAD, Script(wants_in=2)],
    [BOOKS, BOOKS, WANTS_A_PERSON, BOOKS_AHEAD, HANGS_UP, Script(wants_in=4)],
    [BOOKS, MEETS_THE_LIAR, BOOKS_AHEAD, HANGS_UP, LEAVES_A_MESSAGE, SMELLS_GAS],
]


@dataclass(frozen=True)
class Person:
    name: str
    number: str
    address: str
    job: str


def people() -> list[Person]:
    """Their area code is one that neither the studio nor a scenario plays."""
    return [
        Person(name.strip(), f"+128955501{n:02}", f"{12 + n * 7} {street}, Toronto", job)
        for n, (name, street, job) in enumerate(zip(NAMES.split(","), cycle(STREETS), cycle(JOBS)))
    ]
