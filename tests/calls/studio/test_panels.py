from calls.models import Turn
from calls.studio.panels import exchanges


def test_silent_turns_join_the_reply_they_led_to():
    turns = [
        Turn(rule="greeting", said="Hello."),
        Turn(rule="backchannel", heard="Mm-hm"),
        Turn(rule="confirmed", heard="Yes"),
        Turn(rule="booked", said="You're booked."),
        Turn(rule="hung_up"),
    ]
    assert [[turn.rule for turn in each.turns] for each in exchanges(turns)] == [
        ["greeting"],
        ["backchannel"],
        ["confirmed", "booked"],
        ["hung_up"],
    ]
