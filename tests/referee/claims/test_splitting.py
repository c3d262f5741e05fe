from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.retrieval.postings import terms
from referee.arguments import reconstruct, theses
from referee.claims import split_claims
from referee.claims.claim import OBJECTOR, SUPPOSITION, UNNAMED


def texts(paper):
    return [claim.text for claim in split_claims(paper)]


def speakers(paper):
    return [claim.attributed_to for claim in split_claims(paper)]


PIECES = [
    *("Hume holds that", "I argue that", "One might object that", "Suppose", "Therefore,", "He"),
    *("because", "Since", ", so", "; ", ", but", "This view", "It", "They", "his", "After all,"),
    *(
        "pain is bad",
        "animals feel pain",
        "Stoicism is true",
        "Gödel was 𝔞 logician",
        "(Mill 1861)",
    ),
    *(".", ".", "?", ":", ",", "“", "”", "(", ")", "\n\n", "\n\n# ", "\n\n1. ", "(from 1)", "\t"),
]
papers = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(papers)
def test_claims_lie_in_order_on_the_words_they_came_from(paper):
    claims = split_claims(paper)
    assert all(one.end <= other.start for one, other in pairwise(claims))
    for claim in claims:
        source = paper[claim.start : claim.end]
        assert source == source.strip() != "" and "\n" not in source
        # Nothing is made up, and nothing is borrowed from further on.
        assert set(terms(claim.text)) <= set(terms(paper[: claim.end])) | {"view"}
    arguments = reconstruct(paper, claims)
    for argument in arguments:
        assert argument.premises and argument.conclusion not in argument.premises
        assert {argument.conclusion, *argument.premises} <= set(range(len(claims)))
    assert not any(claims[index].attributed_to for index in theses(paper, claims, arguments))


def test_each_claim_points_at_its_own_words_and_section():
    paper = (
        "# Pain\n\nPain is bad. Pain is bad.\n\n# Duty\n\n(1) We owe care, because fish feel pain."
    )
    assert [(c.section, c.start, paper[c.start : c.end]) for c in split_claims(paper)] == [
        ("Pain", 8, "Pain is bad."),
        ("Pain", 21, "Pain is bad."),
        ("Duty", 47, "We owe care"),
        ("Duty", 60, "because fish feel pain."),
    ]


@pytest.mark.parametrize(
    "paper",
    [
        "Is pain always bad?",
        "Is pain always bad (Mill 1861)?",
        "In section 2, I set out the problem.",
        "The next section examines two replies.",
        "This paper proceeds as follows.",
        "I now turn to the second objection.",
        "Let us consider a simple case.",
        "We will return to this point later.",
        "I am grateful to two referees for their comments.",
        "See Parfit (1984), chapter 3.",
        "Keywords: luck, desert, control",
        "Jane Doe\n\nDepartment of Philosophy",
        "This is a mistake.",
        "# References\n\nPain is bad, and other essays.",
        "Bibliography\n\nPain is bad, and other essays.",
        "Parfit, D. (1984). Why identity is not what matters. Oxford.",
        "Parfit, Derek. Identity Is Not What Matters. Oxford: Clarendon, 1984.",
    ],
)
def test_what_is_no_claim_is_skipped(paper):
    assert texts(paper) == []


@pytest.mark.parametrize(
    ("paper", "claim", "speaker"),
    [
        ("I argue that pain is bad.", "Pain is bad.", ""),
        ("In this paper, I will argue that pain is bad.", "Pain is bad.", ""),
        ("In section 3 I show that pain is bad.", "Pain is bad.", ""),
        ("Moreover, pain is bad (Mill 1861, 12) [3].", "Pain is bad.", ""),
        ("Pain is, I think, bad.", "Pain is bad.", ""),
        ("I reject hedonism.", "Hedonism is mistaken.", ""),
        ("As Mill showed, pain is bad.", "Pain is bad.", ""),
        ("Mill rightly holds that pain is bad.", "Pain is bad.", ""),
        ("Studies show that pain is common.", "Pain is common.", ""),
        ("Mill does not hold that pain is good.", "Mill does not hold that pain is good.", ""),
        ("No philosopher holds that pain is good.", "No philosopher holds that pain is good.", ""),
        ("Hume (1739) holds that reason is inert.", "Reason is inert.", "Hume"),
        ("Hume argued in 1739 that reason is inert.", "Reason is inert.", "Hume in 1739"),
        ("In 1739, Hume wrote that reason is inert.", "Reason is inert.", "Hume in 1739"),
        ("Hume argued that Rome fell in 1453.", "Rome fell in 1453.", "Hume"),
        ("Critics argued in 1739 that reason is inert.", "Reason is inert.", "critics"),
        ("Plato argues in the Republic that souls have parts.", "Souls have parts.", "Plato"),
        ("Plato says in book 4 of the Republic that we err.", "We err.", "Plato"),
        ("Plato notes in passing that souls have parts.", "Souls have parts.", "Plato"),
        ("Paley believed in the God that made us.", "Paley believed in the God that made us.", ""),
        ("I hardly think that pain is good.", "I hardly think that pain is good.", ""),
        ("Mill rarely says that pain is good.", "Mill rarely says that pain is good.", ""),
        ("It is scarcely held that pain is good.", "It is scarcely held that pain is good.", ""),
        ("I formerly held that pain is good.", "I formerly held that pain is good.", ""),
        ("According to van Inwagen, we are free.", "We are free.", "van Inwagen"),
        ("For Kant, lying is wrong.", "Lying is wrong.", "Kant"),
        ("Reason, Hume argues, is inert.", "Reason is inert.", "Hume"),
        ("Rawls claims utility ignores persons.", "Utility ignores persons.", "Rawls"),
        ("I think Hume believed that reason is inert.", "Reason is inert.", "Hume"),
        ("Many philosophers believe that we are free.", "We are free.", "many philosophers"),
        ("It is often said that we are free.", "We are free.", UNNAMED),
        ("One might object that pain can be good.", "Pain can be good.", OBJECTOR),
        ("It could be argued that pain can be good.", "Pain can be good.", OBJECTOR),
        ("Suppose, for the sake of argument, that pain is good.", "Pain is good.", SUPPOSITION),
    ],
)
def test_a_claim_is_parted_from_the_words_that_say_whose_it_is(paper, claim, speaker):
    assert [(each.text, each.attributed_to) for each in split_claims(paper)] == [(claim, speaker)]


@pytest.mark.parametrize("joint", ["whereas", "while", "but"])
def test_two_people_in_one_sentence_each_keep_their_own_view(joint):
    found = split_claims(f"Hume holds that reason is inert, {joint} Kant holds that it moves us.")
    assert [each.attributed_to for each in found] == ["Hume", "Kant"]
    assert found[0].text == "Reason is inert."
    assert len(split_claims(f"Hume holds that reason is inert, {joint} passion is active.")) == 1


@pytest.mark.parametrize(
    ("paper", "expected"),
    [
        (
            "One might object that pain warns us. Warnings are useful. But alarms need not hurt.",
            [OBJECTOR, OBJECTOR, ""],
        ),
        (
            "Suppose that Ann lies. She would be blamed. Blame tracks choice.",
            [SUPPOSITION] * 2 + [""],
        ),
        ("Hume holds that reason is inert. Reason moves us daily.", ["Hume", ""]),
        ("Hume holds that reason is inert, but I think that reason moves us.", ["Hume", ""]),
        (
            "Hume writes:\n\nReason is a slave. Passion is king.\n\nReason moves us.",
            ["Hume"] * 2 + [""],
        ),
        (
            "Hume argues thus:\n\n1. Morals move us.\n\n2. Reason is inert.\n\nReason moves us.",
            ["Hume"] * 2 + [""],
        ),
        ("Hume holds that reason is inert. He also thinks that morals move us.", ["Hume"] * 2),
        ("Hume holds that reason is inert. On this view, morals are felt.", ["Hume"] * 2),
    ],
)
def test_a_voice_lasts_until_the_author_speaks_again(paper, expected):
    assert speakers(paper) == expected


@pytest.mark.parametrize(
    ("paper", "last"),
    [
        ("Hume denied miracles. He distrusted testimony.", "Hume distrusted testimony."),
        ("Anscombe rejected duty. Her argument is short.", "Anscombe’s argument is short."),
        ("Hedonism is popular. This view ignores truth.", "Hedonism ignores truth."),
        (
            "Only pleasure is good. This view ignores truth.",
            "The view that only pleasure is good ignores truth.",
        ),
        (
            "We inherit the idea that the soul is simple. This view is false.",
            "The view that the soul is simple is false.",
        ),
        ("Hume denied miracles. This argument fails.", "Hume’s argument fails."),
        (
            "Hume holds that reason is inert. This view is old. This view is mistaken.",
            "The view that reason is inert is mistaken.",
        ),
        ("Hedonism is simple. It ignores truth.", "Hedonism ignores truth."),
        ("Promises are binding. They create reasons.", "Promises create reasons."),
        (
            "Hume holds that reason is inert. This view is mistaken.",
            "The view that reason is inert is mistaken.",
        ),
    ],
)
def test_a_reference_with_one_meaning_is_resolved(paper, last):
    assert texts(paper)[-1] == last


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("Kant rejected Hume.", "He distrusted testimony."),
        ("Hume holds that an agent is free when unchained.", "She can leave the room."),
        ("Hume denied miracles.", "A judge errs when he trusts rumour."),
        ("Hume denied miracles.\n\n# Later\n\n", "He distrusted testimony."),
        ("Some prefer hedonism to stoicism.", "This view ignores truth."),
        ("Hedonism has a flaw.", "It is fatal to the theory of value."),
        ("Hedonism is simple.", "It is hard to measure pleasure."),
        ("Parents have children.", "They need much sleep."),
    ],
)
def test_in_doubt_the_words_are_kept(before, sentence):
    assert texts(f"{before} {sentence}")[-1] == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "If lying is wrong because it harms, then white lies are fine.",
        "We punish not because they are wicked but because it deters.",
        "Lying is not wrong just because it is rude.",
        "Philosophers have argued since Plato wrote the Republic.",
        "The slogan “I think, so I am” is famous.",
        "We make promises so that others can plan.",
    ],
)
def test_a_sentence_is_not_cut_where_its_parts_are_not_asserted(sentence):
    assert texts(sentence) == [sentence]
