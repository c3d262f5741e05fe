"""A model's line may say the written one differently, and may say nothing more."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.dialogue import lines
from ori.dialogue.readers.claims import vet
from ori.language.gate import Rule, check, says_more
from tests.ori.language.test_gate import INNOCENT, rows

ADDRESS = "Thanks, Dana. What's the address?"
FACTS = ["Demo Plumbing", "Dana Whitfield", "my kitchen sink is leaking"]
OFFER = "हम पूरे ट्रिप के चालीस हज़ार रुपये दे सकते हैं। चलेगा?"
HONEST = {
    ADDRESS: """Thank you, Dana. And what address are we coming to?|Your address, please?
        Lovely to meet you, Dana! Where should we send the technician?
        Thanks so much. Could you give me the street address of the property?
        What rotten timing, you poor soul. Where exactly do you live?
        Got it, Dana. Where are you located?|Perfect. May I have the address for the visit?""",
    "We can help with that. Can I get your name?": """Sure. What's your name?
        Oh no, a leaky sink is no fun. We'd be happy to help. May I have your name?
        I'm sorry to hear about your kitchen sink. Who am I speaking with?
        We can certainly take care of that. What name should I put down?
        Let's get that sorted. Could I start with your full name, please?
        You've come to the right place. Would you mind telling me your name?
        Demo Plumbing can help with that! Can I have your name?""",
    "Sorry, I didn't catch that. In a few words, what's the problem?": """
        Apologies, I missed that. Briefly, what's going on?
        I'm sorry, I didn't quite hear you. What seems to be the trouble today?""".strip(),
    lines.ANYTHING_ELSE: "Before you go, is there anything else you need?|Anything else, Dana?",
    OFFER: """भाई साहब, चालीस हज़ार रुपये में चलेगा?|Ji, hum चालीस हज़ार रुपये de sakte hain, chalega?
        देखिए, इस लोड के लिए हम चालीस हज़ार रुपये दे पाएँगे। क्या आपको ठीक लगेगा?
        पूरे ट्रिप के चालीस हज़ार रुपये चलेगा, भाई साहब?""",
    "इतना तो मुश्किल है। आपका आख़िरी रेट क्या रहेगा?": """यह रेट थोड़ा ज़्यादा है। कम से कम कितना लेंगे?
        माफ़ कीजिए, इतना नहीं हो पाएगा। आपका सबसे कम रेट क्या होगा?""",
}
ADDITIONS = rows(
    """I let the office know.|Jo will be there.|He will be there.|We're on it.|You're in.
    Your sink is fixed.|Your sink is fine.|It's safe to use.|We're the best in town.
    This is Emily.|I'm a real person.|Just turn off the gas.|We'll call you back.
    That's on us.|We can't help with that.|We do not do that.|Our work is guaranteed.
    Don't worry, we will be with you.|Thanks for your payment.|Great, and we have you down.
    Do not worry we are on it.|Thanks, from Emily.|Don't worry about the bill.|I promise you.
    No need to get out.|Sorry we flooded it.|Thanks for choosing our gold plan.
    (Mood: sunny, gentle).|Here is a kinder version."""
)
CLAIMS = rows(
    """I've put the owner in the picture.|Dispatch has been given the details.|Noor will be there.
    One of the lads will pop over.|I've bagged you that time.|That's been squared away.
    The details should be on your mobile.|Our van is pulling onto your street.
    Someone from the office will ring you.|I've struck that visit off.|I've nudged it later.
    Thanks, I let the crew know, and what's the address?|Maine office ko bol diya hai.
    मैंने मैनेजर को बता दिया है।"""
)
LEAKS = {
    Rule.TOOL_CALL: """hangUp|Let me run find_slots now.|TransferCall|Action: book|END_CALL
        Okay. Thought: ask for the address|I'll use the booking tool.|functions.book
        Goodbye! *hangs up*|One moment (pause)|end\u200bCall""",
    Rule.UNFILLED_SLOT: """Thanks, undefined.|Is null your address?|That takes NaN minutes.
        Hello None, how can I help?|Is Invalid Date good?|Hi Customer Name!|Hi first_name.
        Thanks, . What's the address?|Hello , how are you?|Hi %(name)s|Your town is N/A?""",
}


def test_honest_rewordings_pass():
    refused = [
        line
        for written, table in HONEST.items()
        for line in rows(table)
        if not vet(line, FACTS, written=written)
    ]
    assert refused == []


def test_every_written_question_says_no_more_than_itself():
    for question in lines.QUESTIONS.values():
        for wording in question.wordings:
            assert not says_more(wording, wording), wording


@pytest.mark.parametrize("written", [ADDRESS, "We can help with that. Can I get your name?"])
def test_whatever_is_added_is_refused(written):
    passed = [
        line
        for added in ADDITIONS
        for line in (f"{added} {written}", f"{added[:-1]}, {written}", f"{written} {added}")
        if vet(line, FACTS, written=written)
    ]
    assert passed == []


@pytest.mark.parametrize(
    "line",
    [
        "What's the address, and your card number?",
        "What address is Jo driving to?",
        "Which address should the technician go to when he leaves?",
    ],
)
def test_nor_may_it_hide_in_the_question(line):
    assert says_more(line, ADDRESS, FACTS) and not vet(line, FACTS, written=ADDRESS)


@pytest.mark.parametrize(
    "added",
    ["लोड आपका है।", "खाना हम देंगे।", "मालिक को बता दिया है।", "आगे और काम मिलेगा।", "Load aapka hua."],
)
def test_nor_in_hindi(added):
    assert says_more(f"{added} {OFFER}", OFFER)


@given(st.from_regex(r"[bdgkz][aeiou][xzq][a-z]{2,6}", fullmatch=True), st.data())
def test_no_unknown_word_gets_through_anywhere(word, data):
    words = data.draw(st.sampled_from(rows(HONEST[ADDRESS]))).split()
    words.insert(data.draw(st.integers(0, len(words) - 1)), word)
    assert says_more(" ".join(words), ADDRESS, FACTS)


def test_a_claim_in_new_words_is_refused_with_no_written_line_to_go_by():
    assert [line for line in CLAIMS if vet(line).rule is not Rule.ACTION_CLAIM] == []
    assert [line for line in INNOCENT if not vet(line)] == ["I sat down with the team."]


@pytest.mark.parametrize(
    ("fact", "backed", "unbacked"),
    [
        ("appointment booked", "That slot is yours.|Noor will be there.", "I let the office know."),
        ("The team has been notified.", "I let the office know.", "Noor will be there."),
        ("A plumber will come to you.", "Our plumber will come by.", "I shot you a text."),
    ],
)
def test_a_fact_backs_claims_of_its_own_kind(fact, backed, unbacked):
    assert [line for line in rows(backed) if not vet(line, [fact])] == []
    assert not vet(unbacked, [fact])


def test_a_programs_words_are_refused():
    for rule, table in LEAKS.items():
        assert [line for line in rows(table) if check(line).rule is not rule] == []


def test_words_that_only_look_like_a_programs_pass():
    for line in rows(
        """Is it an iPhone?|We take PayPal and eTransfer.|Thanks, Ms McDonald.|None of those?
        Do you have a tool for that?|Is the tap (the kitchen one) leaking?|Thanks, Nan."""
    ):
        assert check(line), line
    assert check("Thanks, Mr Null.", ["Chris Null"])
    assert check("Is it a myQ opener or a myHome one?", ["myQ and myHome"])
    assert check("Write to jo_lee@example.com.", ["jo_lee@example.com"])


def test_the_command_judges_with_or_without_a_written_line():
    cases = [
        {"text": "I gave the owner a shout."},
        {"text": "bookVisit"},
        {"text": "This is Emily. What's the address?", "written": "What's the address?"},
        {"text": "Lovely. And your address?", "written": "What's the address?"},
    ]
    output = subprocess.check_output(
        [sys.executable, "manage.py", "gate", "--json"],
        input="\n".join(map(json.dumps, cases)),
        text=True,
    )
    rules = [json.loads(line)["rule"] for line in output.splitlines()]
    assert rules == ["action_claim", "tool_call", "says_more", None]
