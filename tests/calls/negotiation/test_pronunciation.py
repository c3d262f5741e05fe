import json
import re
from datetime import date
from pathlib import Path

import pytest

from calls.negotiation import lines
from ori.language.hinglish import is_nod, pronounce
from ori.language.hinglish.spoken import say_day
from tests.calls.negotiation.calls import Call

# Model-written, in the mixed scripts that chat models use for Hindi.
DRAFTS = [
    "Bhai sahab, hum poore trip ke {rate} de sakte hain. Chalega?",
    "Sir, is load ke liye hamara budget {rate} hai, kya aap kar payenge?",
    "Theek hai ji, aapka best rate kya rahega?",
    "Dekhiye, itna to mushkil hai. Aap last kitne mein kar doge?",
    "अच्छा जी, इस route पर आपका final rate क्या होगा?",
    "Samajh gaya. Thoda badha ke {rate} kar dete hain, OK hai?",
    "Gaadi available hai to bataiye, total bhada kitna lagega?",
]
RECORDED = [*map(json.loads, Path(__file__).with_name("drafts.jsonl").read_text().splitlines())]


def written_lines():
    yield from (
        value for name, value in vars(lines).items() if name.isupper() and type(value) is str
    )
    yield from (wording for each in lines.QUESTIONS.values() for wording in each.wordings)
    yield from (*lines.ANSWERS.values(), *lines.GOODBYES.values(), *lines.SCALES.values())


def test_every_word_of_the_lines_and_drafts_has_a_pronunciation():
    spoken = " ".join(
        pronounce(re.sub(r"\{\w+\}", "", each)) for each in (*written_lines(), *DRAFTS)
    )
    assert re.findall(r"[A-Za-z\d]+", spoken) == []


def test_whatever_is_spoken_of_a_real_models_drafts_has_a_pronunciation():
    verdicts = set()
    for row in RECORDED:
        *earlier, last = row["script"]
        call = Call(*earlier, model=lambda request: "")
        call.model = lambda request, draft=row["draft"]: draft
        verdicts.add(call.play(last).rules[-1])
        assert re.findall(r"[A-Za-z\d]+", pronounce(call.said)) == [], row
    assert verdicts == {"model_wording", "gate_refused"}


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("32ft container", "बत्तीस फ़ीट कंटेनर"),
        ("18.5 ton steel coils", "अठारह दशमलव पाँच टन steel coils"),
        ("80% advance, 1,20,000", "अस्सी परसेंट एडवांस, एक लाख बीस हज़ार"),
        ("paintalis hazaar", "पैंतालीस हज़ार"),
        ("Demo Logistics, Pune", "Demo Logistics, Pune"),
        ("9000000001", "नौ" + " शून्य" * 8 + " एक"),
    ],
)
def test_unknown_english_stays_in_latin_script(text, spoken):
    assert pronounce(text) == spoken


def test_a_far_day_is_said_by_its_date():
    assert say_day(date(2027, 12, 25), date(2027, 12, 1)) == "पच्चीस दिसंबर"


def test_nods():
    assert all(map(is_nod, ["haan", "हाँ जी।", "ji ji", "hmm", "achha theek hai", "haanji", "OK"]))
    assert not any(map(is_nod, ["", "nahi", "ji nahi", "haan 45", "ruko", "haan lekin"]))
