import pytest

from ori.language.intents import Intent, find_question, hear_intents


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Can I talk to a real person?", Intent.PERSON),
        ("It's flooding. Get me a person.", Intent.PERSON),
        ("Operator", Intent.PERSON),
        ("Am I talking to a real person?", Intent.ROBOT),
        ("Just have someone call me back", Intent.MESSAGE),
        ("I need to cancel tomorrow's appointment", Intent.CANCEL),
        ("Could I reschedule?", Intent.MOVE),
        ("When is my appointment?", Intent.CHECK_VISIT),
        ("Sorry, wrong number", Intent.WRONG_NUMBER),
        ("Never mind, I'll call back later", Intent.GIVE_UP),
        ("Could you say that again?", Intent.REPEAT),
        ("Hang on a sec", Intent.WAIT),
        ("What time do you close?", Intent.HOURS),
        ("How much is a call-out?", Intent.PRICE),
        ("How long does a visit usually last?", Intent.DURATION),
        ("How long is it going to last?", Intent.DURATION),
        ("How long is the appointment?", Intent.DURATION),
    ],
)
def test_an_intent_by_rule(text, intent):
    assert hear_intents(text) == {intent}


@pytest.mark.parametrize(
    "text",
    [
        "I don't need to speak to anyone",
        "Please don't cancel my appointment",
        "That's the wrong number",
        "That's all correct",
        "It's been leaking for hours",
        "Dana Whitfield",
        "How long does a water heater last?",
        "How long is the warranty?",
    ],
)
def test_no_intent(text):
    assert hear_intents(text) == frozenset()


def test_a_question_is_found_among_answers():
    assert find_question("It's Dana, do you give a warranty") == "do you give a warranty"
    assert find_question("Dana Whitfield?") == ""
    assert find_question("Does a new tap come with a warranty")
    assert find_question("Does not drain at all") == ""
