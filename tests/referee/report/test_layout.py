from hypothesis import given, settings
from hypothesis import strategies as st

from referee.models import Claim
from referee.report.layout import lay_out


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text("ab é𝔸.", min_size=1), min_size=1), st.data())
def test_the_layout_keeps_every_word_and_opens_each_claim_once(paragraphs, data):
    text = "\n\n".join(paragraphs)
    places = [index for index, letter in enumerate(text) if letter != "\n"]
    cuts = sorted(data.draw(st.sets(st.sampled_from(places))))
    spans = list(zip(cuts[::2], cuts[1::2], strict=False))
    claims = [Claim(pk=n, start=start, end=end + 1) for n, (start, end) in enumerate(spans, 1)]

    blocks = lay_out(text, claims)
    assert [block.text for block in blocks] == paragraphs
    assert [claim for block in blocks for claim in block.claims] == claims
    for claim in claims:
        marked = "".join(run.text for block in blocks for run in block.runs if run.claim == claim)
        assert marked == text[claim.start : claim.end].replace("\n", "")
