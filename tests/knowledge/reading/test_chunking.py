from hypothesis import given
from hypothesis import strategies as st

from knowledge.reading.chunking import LONGEST, SHORTEST, chunk
from knowledge.reading.draft import Draft, Heading, Paragraph
from tests.knowledge.corpus import DRAINS, FROST, HEATERS, chunks_of

sentences = st.sampled_from([DRAINS, "No.", "It holds. ", "x" * 1500, "नल से पानी टपक रहा है।"])
paragraphs = st.lists(sentences, min_size=1, max_size=25).map(lambda s: " ".join(s).strip())


@given(st.lists(st.tuples(st.integers(1, 4), st.lists(paragraphs, max_size=4)), max_size=5))
def test_every_word_lands_once_in_its_own_section_in_a_passage_of_bounded_length(sections):
    blocks = []
    for number, (level, texts) in enumerate(sections):
        blocks += [Heading(level, f"Part {number}"), *map(Paragraph, texts)]
    chunks = chunk(Draft("book", "Book", blocks))

    for number, (_, texts) in enumerate(sections):
        held = " ".join(each.text for each in chunks if each.path[-1] == f"Part {number}")
        assert "".join(held.split()) == "".join("".join(texts).split())
    assert all(len(each.text) <= LONGEST + SHORTEST + 2 for each in chunks)


def test_a_scrap_is_not_evidence_but_a_short_answer_is():
    chunks = chunks_of(
        "guide.md",
        f"# Guide\n## Heaters\n{HEATERS}\n## Drains\n{DRAINS}\n## Frost\n{FROST}\n"
        "## Notes\nThe author thanks her cat.\n## Do you work on Sundays?\nYes.\n## Empty\n"
        "## Paying\nWe take cash and cards.\n",
    )
    assert [(each.path[-1], each.is_evidence) for each in chunks[3:]] == [
        ("Notes", False),
        ("Do you work on Sundays?", True),
        ("Paying", True),
    ]


def test_a_sheet_of_short_facts_is_evidence():
    chunks = chunks_of(
        "about.md", "## Hours\nWe open at eight.\n## Fee\n$89\n## More\nSee the other page too."
    )
    assert [each.is_evidence for each in chunks] == [True, True, False]


def test_a_short_paragraph_joins_its_neighbour():
    [only] = chunks_of("guide.md", f"A warning first.\n\n{HEATERS}\n\nThat is all.")
    assert only.text == f"A warning first.\n\n{HEATERS}\n\nThat is all."
