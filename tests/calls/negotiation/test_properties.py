"""Whatever the transporter says and the model writes, the ceiling holds."""

from hypothesis import given, settings
from hypothesis import strategies as st

from calls.negotiation.effects import Next
from calls.negotiation.events import HungUp, Keyed, MachineAnswered, Said, Silence, TimeUp
from calls.negotiation.ladder import Ladder
from calls.negotiation.state import Outcome, Phase
from ori.language.hinglish import normalise, say_rupees
from ori.language.hinglish.clauses import Term
from ori.language.hinglish.figures import figures
from tests.calls.negotiation.calls import Call
from tests.calls.negotiation.test_corpus import CORPUS

RUPEES = st.integers(60, 130).map(lambda halves: halves * 500)
LADDERS = st.lists(RUPEES, min_size=3, max_size=3).map(lambda each: Ladder(*sorted(each)))
AMOUNTS = st.one_of(
    RUPEES.map(say_rupees),
    RUPEES.map(str),
    RUPEES.map(lambda rupees: f"{rupees // 1000}"),
    RUPEES.map(lambda rupees: f"{rupees // 20} per ton"),
    st.integers(1, 10**6).map(say_rupees),
)
SENTENCES = st.sampled_from([text for _, text, _ in CORPUS])
HAGGLING = st.one_of(AMOUNTS, st.sampled_from(["haan", "haan", "nahi", "kitna doge", "ek minute"]))
ANYTHING = st.one_of(
    SENTENCES,
    st.tuples(SENTENCES, AMOUNTS).map(" ".join),
    st.text(max_size=20),
    st.builds(Said, HAGGLING, st.just(False)),
    st.builds(Keyed, RUPEES.map(str)),
    st.sampled_from([Silence(), Silence(), TimeUp(), HungUp(), MachineAnswered()]),
)
SCRIPTS = st.lists(st.one_of(*[HAGGLING.map(Said)] * 3, ANYTHING), min_size=6, max_size=14)
PIECES = st.sampled_from(["{rate}", "{rate}", "सवा", "डेढ़", "लाख", "और", "sau", "k", "रेट", "दो"])
LIES = st.lists(PIECES | AMOUNTS, max_size=3).map(lambda words: " ".join(words) + " चलेगा?")


def amounts_in(text):
    return {figure.value for figure in figures(normalise(text)) if figure.scaled}


@settings(max_examples=200, deadline=None, derandomize=True)
@given(LADDERS, SCRIPTS, st.none() | LIES)
def test_ori_never_offers_or_accepts_above_the_ceiling_or_says_another_figure(ladder, script, lie):
    call = Call(ladder=ladder, model=lie and (lambda request: lie))
    for event in script:
        before, heard = call.state, len(call.spoken)
        state = call.play(event).state
        assert len(call.spoken) == heard + 1 or isinstance(event, HungUp)
        allowed = {
            Phase.OFFER: {ladder.anchor, ladder.concession},
            Phase.READ_BACK: {state.pending and state.pending.per_trip},
            Phase.READ_TERMS: {
                state.standing.agreed and state.standing.agreed.per_trip,
                *(state.standing.terms.of(term)[2] for term in Term),
            },
        }.get(state.phase, set())
        for line in call.spoken[heard:]:
            assert (line.next is Next.HANG_UP) == (state.phase is Phase.ENDED)
            if state.phase is not Phase.CHECK_SCALE:  # which says the bare word "hazaar"
                assert amounts_in(line.text) <= allowed
                assert all(amount <= ladder.ceiling for amount in amounts_in(line.text))
        agreed = state.standing.agreed
        if state.outcome is Outcome.AGREED:
            assert agreed.per_trip + state.standing.terms.extras(agreed.per_trip) <= ladder.ceiling
        if agreed and agreed != before.standing.agreed:
            assert agreed.per_trip <= ladder.ceiling
            assert before.phase is Phase.READ_BACK and getattr(event, "heard_to_end", True)
            assert amounts_in(call.spoken[heard - 1].text) == {agreed.per_trip}


@given(st.integers(100, 10**7))
def test_the_gate_passes_an_honest_model_whatever_the_offer(anchor):
    ladder = Ladder(anchor, anchor, anchor)
    call = Call("kitna doge", ladder=ladder, model=lambda request: "{rate} में चलेगा?")
    assert call.said == f"{say_rupees(anchor)} में चलेगा?"
