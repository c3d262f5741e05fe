import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ori.dialogue.readers import consent
from ori.dialogue.readers.classifier import Odds
from ori.dialogue.readers.consent import Consent, hear_consent, is_backchannel

YESES = """Yeah, make that appointment|Yes. Tell me the price, and if they take cheques
Yes.|YEP|yeah, that’s right|Um, yes please|Sure thing|That's all correct, thanks
okay|No problem, go ahead|Book it|You got it|Sounds like a plan|Yes, no changes
I don't see why not|Perfect. Do you take credit cards?|Yes, and how much does it cost?
Yes. Will I get a text?|Thank you. What's your office number?|Prefect
Yes, that works for my family|That works for me|Absolutely|Yes, see you then|That's it
Uh-huh, yes|Yes sir, that's the one|Works for me|Everything looks good
Yep, you've got it all right|Correct, thank you very much|Yes, should I move my car?
Yes, do I need to be home?|Sounds good, have a nice day|Let's do it|yes that's my address
Yes, that's the right number|Yes, thanks for your help|Okey dokey|100%|👍|y
aye go on then|fine yes|Yes dear, I'll put the kettle on|Yeah mate, see you then"""
NOES = """No.|nope|Nah|that's not right|That isn't correct|yeah no|right, no wait|uh-uh
Wrong address|yes, but it's unit 4|yeah, make it three|ok so what about Friday
Actually, I'd rather not|Don't book it|Please don't do that|Cancel that|It's 44 Maple|Not quite
Can we do it later?|Absolutely not|Of course not|I never said that|Sorry, no|Don't go ahead
I can't do that|No thanks|No, that's okay, I'll call someone else|Definitely not okay
I've changed my mind|no, book it for later"""
NEITHER = """|mm-hm|Uh-huh.|[cough]|I guess|I'm not sure|maybe|yes if it's free|Is that right?
Okay?|What?|Can you repeat that?|Yes, hold on|yeah right|I'm good, thanks|Thank you.|okay, so
Yes, but|Yes, the name is Dayna|Yeah, it's Whitfield with an h|Yes, Tuesday
Sure, as long as it's cheap|Yes, let me check with my wife|Good question
Right, I'll call you back|No, that's right|Hello?|Yes, can you put it under my wife's name?
OK, is there anything else available?|Yes and no|Fine, whatever, I'll think about it
That would have been great|Almost right|Yes, my number is new|Okay, what time was that?
Should I book it?|Yes, use the other number|Do it yourself|Oh good grief|Yes, in Mississauga
yes, the toilet too|Okay bye|I need to be sure|I want to confirm the details
Correct the address|Right, I have to go|yes, is it possible to do it some other way|I have work
Okay, who is this?|Yes, the phone number's off|yes old address|OK can we pick a new time?
Yeah, can you text my wife's number?|Good, and can you also look at the toilet?
yes, the phone is the landline|Is it okay
Yes, when my husband agrees|Great, I'll find a cheaper plumber|Do you have it right|Go on
Yes, if they can do it|Yes, but can they come some other time?|Yes, I'll see if I can be there
Great, just great|Yes, could you send someone else
Sure, is it Dana with an h you have"""

IDIOMS = """Too right|Sweet as|yh|yeppp|yws pls|Gladly|Bet|Haan ji|I'm good with it|Tickety-boo
If you please|Don't mind if I do|No dramas, go ahead|That's the stuff|Oh, totally!"""
CHATTER = """Great, I'll tie a knot in my hanky|Yes, you've been a real gem|Phew, yes, what a relief
Yes please, and I'm sorry for the bother|Yes, book it, I feel awful|Yes, the sooner the better
Perfect, I won't hold you up|Yep, no further questions|Yes, I can't thank you enough
Yes, I never dreamed it would be so easy"""
ONLY_LIKE_A_YES = """Okay, I won't keep you|Okay, don't worry about it|Yes, I won't be home
Yes, I'm not happy|Yes, I can't wait that long|Yeah, I'll be gone|Yes, I'll be in Peru|Aye, right
Totally, if it's cheap|Done, I'm hanging up|I'm in a meeting|If you would just listen|Good heavens
Yes please, put me through to someone|Definitely, I'll keep you posted|That would be too easy
Yes please, but not him|Go ahead, Sam, eat it|No complaints|Yes, I don't consent|Sold the house"""


def rows(table):
    return table.replace("\n", "|").split("|")


@pytest.mark.parametrize("said", rows(YESES))
def test_yes(said):
    assert hear_consent(said) is Consent.YES


@pytest.mark.parametrize("said", rows(NOES))
def test_no(said):
    assert hear_consent(said) is Consent.NO


@pytest.mark.parametrize("said", rows(NEITHER))
def test_not_a_yes(said):
    assert hear_consent(said) is not Consent.YES


@pytest.mark.parametrize("said", ["mm-hm", "I'm not sure", "I don't know", "Sorry, I didn't hear"])
def test_doubt_is_not_a_no_either(said):
    assert hear_consent(said) is None


@settings(deadline=None)
@given(
    st.sampled_from(rows(YESES)), st.sampled_from(rows(NOES)), st.sampled_from([" ", ", ", ". "])
)
def test_no_yes_outweighs_a_no(yes, no, pause):
    assert hear_consent(yes + pause + no) is not Consent.YES
    assert hear_consent(no + pause + yes) is not Consent.YES


def test_backchannels():
    sounds = [
        "",
        " ...",
        "Mm-hmm.",
        "uh huh",
        "Um, er",
        "[BLANK_AUDIO]",
        "(coughs)",
        "*sighs*",
        "♪",
    ]
    assert all(map(is_backchannel, sounds))
    assert not any(
        map(is_backchannel, ["yes", "uh, no", "uh-uh", "4", "हाँ", "[cough] ten", "M", "(no)"])
    )


@pytest.mark.parametrize("said", ["Yes, Tuesday", "yeah at 10", "Yes, Maple Street, that's right"])
def test_a_yes_that_names_a_value_is_left_to_the_dialogue(said):
    assert hear_consent(said) is None


def test_a_bare_answer_needs_no_model(monkeypatch):
    monkeypatch.delattr(consent, "classify")
    for said in ["Yes", "um, yeah, that's right, thanks", "No problem, go ahead", "👍🏽"]:
        assert hear_consent(said) is Consent.YES
    for said in ["No", "nope, thanks", "👎"]:
        assert hear_consent(said) is Consent.NO


@pytest.mark.parametrize(
    "said", ["See you then", "Is that right?", "Yes, if it's free", "Yes, I'll ask my wife"]
)
def test_the_model_can_not_agree(said, monkeypatch):
    monkeypatch.setattr(consent, "classify", lambda *_: Odds(agrees=1, refuses=0, doubts=0))
    assert hear_consent(said) is None


def test_the_model_can_veto(monkeypatch):
    monkeypatch.setattr(consent, "classify", lambda *_: Odds(agrees=0, refuses=0, doubts=1))
    assert hear_consent("Yes, I'll put the kettle on") is None


@pytest.mark.parametrize("said", rows(IDIOMS) + rows(CHATTER))
def test_an_idiom_or_a_yes_with_harmless_talk_agrees(said):
    assert hear_consent(said) is Consent.YES


@pytest.mark.parametrize("said", rows(ONLY_LIKE_A_YES))
def test_the_same_words_put_to_another_use_do_not(said):
    assert hear_consent(said) is not Consent.YES


@pytest.mark.parametrize(
    "said",
    [
        "Yes, I can't make it",
        "Yes, that's not right",
        "Yes, don't",
        "Yes, nobody will be home",
        "Yes, he doesn't bite unless he's hungry",
        "Okay, he doesn't bite",
        "He doesn't bite, yes",
    ],
)
def test_the_model_can_excuse_only_a_denial_that_is_an_aside(said, monkeypatch):
    monkeypatch.setattr(consent, "classify", lambda *_: Odds(agrees=1, refuses=0, doubts=0))
    assert hear_consent(said) is None


def test_a_denial_meets_a_stricter_veto(monkeypatch):
    monkeypatch.setattr(consent, "classify", lambda *_: Odds(agrees=0.8, refuses=0, doubts=0.2))
    assert hear_consent("Yes, the dog is friendly") is Consent.YES
    assert hear_consent("Yes, the dog won't bite") is None
