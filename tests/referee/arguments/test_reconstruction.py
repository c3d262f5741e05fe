import pytest

from referee.arguments import reconstruct, theses
from referee.claims import split_claims
from tests.knowledge.answering.scripted import scripted


def arguments(paper, chat=None):
    return [(x.premises, x.conclusion) for x in reconstruct(paper, split_claims(paper), chat=chat)]


def lines(*each):
    return "\n\n".join(each)


@pytest.mark.parametrize(
    ("paper", "expected"),
    [
        ("Pain is bad. Fish feel pain. Therefore, fish can be harmed by pain.", [((0, 1), 2)]),
        ("Rome is old. Fish feel pain. It follows that fish matter.", [((1,), 2)]),
        ("Fish feel pain. Fish are, therefore, moral patients.", [((0,), 1)]),
        ("Fish matter, because they feel pain.", [((1,), 0)]),
        ("Since fish feel pain, angling is cruel.", [((0,), 1)]),
        ("Fish feel pain, so angling is cruel.", [((0,), 1)]),
        ("Rome is old. Fish feel pain; therefore angling is cruel.", [((1,), 2)]),
        ("Angling is cruel. After all, fish feel pain.", [((1,), 0)]),
        ("Angling is cruel. Why? Because fish feel pain.", [((1,), 0)]),
        (
            "Angling is cruel for two reasons. First, hooks hurt fish. Second, air chokes them.",
            [((1, 2), 0)],
        ),
        (
            lines("(P1) Rome is old", "(P2) Age gives charm", "(C) Tourists will come"),
            [((0, 1), 2)],
        ),
        (
            lines(
                "1. Fish feel pain.",
                "2. Rome is old.",
                "3. Pain is bad.",
                "4. Angling is cruel. (from 1 and 3)",
            ),
            [((0, 2), 3)],
        ),
        (
            lines(
                "1. Fish feel pain.",
                "2. So fish matter.",
                "3. Hooks are sharp.",
                "4. So angling is cruel.",
            ),
            [((0,), 1), ((1, 2), 3)],
        ),
        ("Fish feel pain. Hooks are sharp. Anglers rise early.", []),
        ("Fish feel pain. So many anglers deny it.", []),
        ("Fish feel pain. Thus far nobody has cared.", []),
        (lines("Fish feel pain.", "# Rome", "So Rome is old."), []),
        (lines("1. Fish feel pain.", "2. Rome is old."), []),
    ],
)
def test_markers_and_numbers_give_the_argument(paper, expected):
    assert arguments(paper) == expected


UNMARKED = "Angling is cruel to fish. Fish feel the hook. Rome is old."


@pytest.mark.parametrize(
    ("proposed", "expected"),
    [
        ([([2], 1)], [((1,), 0)]),
        ([([2], 1), ([1], 2)], [((1,), 0)]),
        ([([3], 1)], []),
        ([([9], 1), ([1], 1), ([], 1), ([2], 0)], []),
    ],
)
def test_a_model_may_add_an_argument_that_hangs_together(proposed, expected):
    reply = {"arguments": [{"premises": x, "conclusion": y} for x, y in proposed]}
    with scripted(reply) as (chat, _):
        assert arguments(UNMARKED, chat) == expected


def test_a_model_cannot_reverse_what_the_writer_marked():
    with scripted({"arguments": [{"premises": [2], "conclusion": 1}]}) as (chat, _):
        assert arguments("Fish feel pain. So fish matter.", chat) == [((0,), 1)]


@pytest.mark.parametrize(
    ("paper", "expected"),
    [
        (
            "I argue that angling is cruel. Rome is old, so it has charm. "
            "I conclude that angling is cruel.",
            ["Angling is cruel."],
        ),
        ("Fish feel pain. So fish matter. Hence angling wrongs fish.", ["Angling wrongs fish."]),
        (
            "Rome is old. Fish feel pain in hooked mouths. Fish swim.",
            ["Fish feel pain in hooked mouths."],
        ),
        ("Hume argues that reason is inert, so morals are felt.", []),
    ],
)
def test_theses_are_the_authors_own_and_given_once(paper, expected):
    claims = split_claims(paper)
    assert [claims[x].text for x in theses(paper, claims, reconstruct(paper, claims))] == expected
