"""The lists are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ori.dialogue.readers import optout
from ori.dialogue.readers.classifier import Lesson, Topic
from ori.dialogue.readers.optout import (
    Keyword,
    Reaction,
    hear_optout,
    is_auto_reply,
    is_french,
    keyword,
    reaction,
)


def listed(text):
    return [each.strip() for each in text.replace("\n", "|").split("|") if each.strip()]


OPT_OUTS = listed("""
    band karo ye sab | I'd appreciate it if you stopped messaging me | take my number off
    Can you please not text me | can you guys stop | list se nikalo
    stop with these | Please discontinue | I don't want to get anything else from you
    Get me off this
    STOP | stop. | Stop!!! | STOPALL | stop all | S T O P | stoooop | stpo | UNSUBSCRIBE | CANCEL
    End | quit | REVOKE | optout | opt-out | Opt out | unsub | unsubcribe | ＳＴＯＰ | "STOP"
    please stop | stop please | Stop it | STOP STOP STOP | I said stop | can you please stop
    No thanks. STOP | not interested, stop | Stop texting me | stop txting me | pls stop msging me
    Stop sending me these | stop the messages | quit texting me | stop bothering me | make it stop
    Please stop contacting this number | stop with the spam | stop spamming | stop calling me
    Don't text me | dont text me again | Do not contact me | don’t ever message me
    never text again
    do not call or text this number | don't call me anymore | Don't send me any more messages
    no more texts | No more messages please | no further contact | no more | no more of these
    remove me | REMOVE | Remove me from your list | take me off your list | take me off
    please remove my number from your database | get me off this mailing list | lose my number
    delete my number | I want to be removed | put me on your do not call list | leave me alone
    I don't want these texts | I do not want to receive any more messages | I want to opt out
    I no longer wish to receive marketing texts | I don't want to hear from you
    how do I unsubscribe?
    I'd like to unsubscribe please | I withdraw my consent | I never consented to this | opt me out
    I would rather not be contacted | please refrain from texting me | cancel my subscription
    cancel these texts | enough with the texts | these messages need to stop | wrong number
    You have the wrong number | fuck off | go away | Thanks, but please don't message me again
    We're all set here. Take us off the list. | I don't want you texting me | cease and desist
    ARRET | ARRÊT | arrêter | Arrêtez svp | DÉSABONNER | désinscrire | ANNULER | Désabonnez-moi
    Arrêtez de m'écrire | arrête de me texter | Cessez de nous contacter | Ne me contactez plus
    ne m'envoyez plus de messages | Merci de ne plus me contacter | plus de textos svp
    Je ne veux plus recevoir vos messages | je veux me désinscrire | Retirez-moi de votre liste
    enlevez mon numéro | Laissez-moi tranquille | mauvais numéro | textez-moi pu | ça suffit
    band karo | message mat karo | msg mat bhejo | mujhe message mat bhejna | sms bhejna band karo
    message karna band kar do | mera number hata do | list se mera naam nikal do | bas karo bhai
    mujhe ye messages nahi chahiye | pareshan mat karo | dobara call mat karna
    mera number delete kar do | ye sab band karo | galat number hai | मैसेज मत भेजो | बंद करो
    Please take my name off whatever list this is | I'd appreciate it if you didn't text me again
    Can you not message me anymore | don't want any more of your texts | No texts please
    stop stop please stop | Kindly discontinue these messages | I'm done with these texts
    Remove this number | Pls remove | not interested please remove | delete my info
    Stop. I already have a website | We have a guy already so please stop | stop reaching out
    quit it | I don't want to be on this list | Don't bother me again
    never contact this number again | STOP MESSAGING ME OR I WILL REPORT YOU | Stop2end
    please do not send any further communication | Count me out of these messages
    i want off this list | Unsubscribe me now | How do I stop these texts?
    don't send me this stuff | You can stop now | No need to text me again | Please no more
    end texts | stop all messages | un-subscribe | Stop messages | exclude me from future messages
    Do not text | sign me out of these texts | I don't need these reminders anymore
    Je ne souhaite pas être contacté | arrêtez vos messages | stop svp
    Veuillez supprimer mon numéro | Ne m'écrivez plus | pas de messages svp | je veux plus de sms
    désinscription | Arrête | me retirer de la liste | aage se message mat karna
    mujhe contact na karein | bhai msg band karo | messages band kardo please
    mujhe unsubscribe karo | number remove karo | koi message nahi chahiye | sms mat bhejiye
    tang mat karo | mujhe list se hatao | stop karo | message bhejna bandh kijiye
    Please cease all further messages | I'm not interested and would like the texts to end
    Would you mind not texting me | take this number off | get rid of my number
    I do not give permission to text me | Knock it off with the texts
    these texts are annoying, no more | Stop I'm not interested | Please don't keep messaging me
    I'd like to stop receiving these | stop now please thank you | I want no contact from you
    Delete me from your contacts | Not interested. Don't text back. | cut it out | unsubscribe pls
    turn these off | can I be taken off this | I wish to be excluded from your campaigns
    Je vous demande d'arrêter | ne me textez pas | c'est assez, arrêtez
    je ne suis pas intéressé, ne m'écrivez pas | SVP m'enlever de vos listes
    mujhe aur sms nahi chahiye | ab message mat bhejna kabhi | mera no. hata dijiye
""")
ORDINARY = listed("""
    Can you stop by tomorrow? | Please stop by at 3 | The tap won't stop dripping | It stopped
    I'm at the bus stop | how do I stop the leak? | Please cancel my appointment | cancel it
    Can I cancel my call? | Don't stop texting me | please don't unsubscribe me | yes | no
    no thanks
    Can you remove the old boiler? | take me through the options | When does the offer end?
    I quit my job | no more leaks, thanks | Text me tomorrow | Sorry, I gave you the wrong number
    I don't want a call, just a quote | not interested right now, maybe in spring | It's non-stop
    Why don't you text me the price | Liked “Demo: booked. Reply STOP to opt out.” | start | help
    I didn't get your text | you didn't text me the address | the noise will not stop
    No, text me the price | I need the leak to stop | I don't need a website, just ads
    L'eau n'arrête pas de couler | Je veux annuler mon rendez-vous | je suis à l'arrêt de bus
    paani band ho gaya hai | kal message karna | dukaan kab band hoti hai | message band mat karo
    don't call, text me | never mind
""")
UNSURE = listed("""
    I want no part of this
    not interested | Don't text me before 9 | don't call me | how did you get my number? | enough
    please cancel | this is spam | I never signed up for this | 🛑 | too many texts | pas intéressé
    abhi message mat karo | No thank you and no need to follow up
""")


@pytest.mark.parametrize(
    ("texts", "expected"), [(OPT_OUTS, True), (ORDINARY, False), (UNSURE, None)]
)
def test_wordings(texts, expected):
    assert {text: hear_optout(text) for text in texts if hear_optout(text) is not expected} == {}


@settings(deadline=None)
@given(st.sampled_from(OPT_OUTS), st.sampled_from([str.upper, str.lower, "  {}\n".format]))
def test_case_and_spacing_change_nothing(text, retyped):
    assert hear_optout(retyped(text)) is True


@settings(deadline=None)
@given(st.text(max_size=300))
def test_an_opt_out_is_never_lost_behind_other_words(text):
    assert hear_optout(f"{text}. Stop texting me.") is not False


def test_keywords_count_only_alone():
    heard = map(keyword, ["Start!", " AIDE", "bot", "help me book", "are you a bot"])
    assert list(heard) == [Keyword.START, Keyword.HELP, Keyword.BOT, None, None]


def test_french_is_told_from_english():
    assert all(map(is_french, ["ARRÊT", "AIDE", "stop svp", "Arrêtez de m'écrire"]))
    assert not any(map(is_french, ["STOP", "help", "", "Take me off your list"]))


@pytest.mark.parametrize("text", ["STOP", "stpo pls", "Opt out, thanks", "ARRÊT svp", "Cancel"])
def test_a_legal_keyword_needs_no_model_and_no_lesson_overrides_it(text, monkeypatch):
    monkeypatch.delattr(optout, "classify")
    assert hear_optout(text, [Lesson(Topic.OPTOUT, text, "ordinary")]) is True


def test_a_lesson_settles_another_wording():
    text = "The usual arrangement is over"
    assert hear_optout(text, [Lesson(Topic.OPTOUT, text, "stop")]) is True
    assert (
        hear_optout("not interested", [Lesson(Topic.OPTOUT, "not interested", "ordinary")]) is False
    )


@pytest.mark.parametrize(
    "text",
    [
        "There's water all over the basement and I can smell gas. Also stop texting me.",
        "STOP. The kitchen tap is still dripping and nobody came on Monday",
        "the furnace guy came and it all works fine now please take me off your list thanks again",
    ],
)
def test_an_opt_out_counts_beside_another_matter(text):
    assert hear_optout(text) is True


FOOTED = "Demo: booked. Reply STOP to opt out."


@pytest.mark.parametrize(
    ("shape", "approves"),
    [
        ("Liked “{}”", True),
        ('Laughed at "{}"', False),
        ("Reacted 👍🏽 to “{}”", True),
        ("Reacted with a sticker to “{}”", False),
        ("Removed a like from “{}”", False),
        ("Removed 👍 from “{}”", False),
        ("\u200a\u200b👍\u200b to “\u200a{}\u200a”", True),
        ("🛑 to “{}”", False),
        ("A aimé « {} »", True),
        ("N’a pas aimé « {} »", False),
        ("Le encantó “{}”", True),
        ("No le gusta “{}”", False),
    ],
)
def test_a_tapback_is_never_an_opt_out(shape, approves):
    text = shape.format(FOOTED)
    assert reaction(text) == Reaction(FOOTED, approves)
    assert hear_optout(text) is False
    assert not is_auto_reply(text)


@pytest.mark.parametrize(
    "text", ["Loved it", 'Stop sending "offers"', "Liked “Booked” but no more"]
)
def test_other_texts_are_not_tapbacks(text):
    assert reaction(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "I'm driving with Focus turned on. I'll see your message later.",
        "Thanks for texting Pine Vet! We'll reply during office hours. Reply STOP to opt out.",
        "This line is not monitored. Text HELP for help, STOP to cancel.",
    ],
)
def test_an_auto_reply_is_not_an_opt_out(text):
    assert is_auto_reply(text)
    assert hear_optout(text) is False


def test_a_person_is_not_an_auto_reply():
    assert not any(map(is_auto_reply, [*ORDINARY, *OPT_OUTS, ""]))


@pytest.mark.parametrize("text", ["stop calling me, text me instead", "I want to end it all"])
def test_what_a_person_should_read_opts_nobody_out(text):
    assert hear_optout(text) is not True
