"""Mishearings that cost a truck or an opt-out. The sentences are model-written."""

import pytest

from calls.negotiation.effects import Suppress
from calls.negotiation.events import HungUp
from calls.negotiation.state import Outcome, Phase
from tests.calls.negotiation.calls import TO_READ_BACK, WAYS_IN, Call


def each(table):
    rows = [row.strip() for row in table.replace("\n", "|").split("|")]
    return pytest.mark.parametrize("text", rows)


def opts_out(text):
    return Suppress() in Call(text).effects


@each(
    """EMI 45000 hai bhai gaadi ki|permit ka hi 30 hazaar lagta hai|Pune ka 25 hazaar lagega
    39 hazaar mein apni gaadi khud le aao|42k is a joke|40 hazaar? pagal ho kya
    वापसी का तीस हज़ार मिलता है|teen gaadi ka 90 hazaar|35 hazaar mein 14 foot jayegi
    naya tyre 28 hazaar ka aata hai, soch ke batata hoon|union ka rate 52 hazaar hai"""
)
def test_the_price_of_something_else_is_not_their_quote(text):
    assert Call("haan", text).summary.per_trip is None


@each(
    """Delhi ka 47 hazaar|diesel mehenga ho gaya hai 47 hazaar lagega|nahi sir 47 hazaar
    सैंतालीस हज़ार लगेंगे|I can do it for 47k|47 hazaar doge?|minimum 47000
    47 hazaar se ek rupaya kam nahi hoga|haan mil jayegi 47 hazaar mein"""
)
def test_a_quote_is_taken_the_first_time(text):
    assert Call("haan", text).summary.per_trip == 47_000


def test_an_amount_said_in_passing_is_believed_when_repeated():
    call = Call("haan", "Indore ka 50 hazaar")
    assert call.state.phase is Phase.CHECK_QUOTE
    assert call.play("Indore ka 50 hazaar").summary.per_trip == 50_000


@each(
    """rate theek karo|sahi rate do bhai|haan par|कल कन्फर्म कर दूँगा|I will confirm|aap pakka karo
    gaadi khaali hai|haan gaadi to hai|achha ji|main theek hoon|ok bye|per ton haan|ठीक करो
    haan ye to aapne bola|haan wo to theek hai|rate final kar do|confirm kar dunga|हाँ मतलब"""
)
def test_agreeable_words_do_not_confirm_a_rate(text):
    assert not Call(*TO_READ_BACK, text).summary.confirmed


@each(
    """haan|ji|ठीक है कर दो|yes that's right|haan yahi rate hai|haan sahi suna aapne|sahi baat hai
    haan chawalis hazaar sahi hai|haan theek hai gaadi bhej dunga|haan pakka samjho"""
)
def test_a_plain_yes_confirms_it(text):
    assert Call(*TO_READ_BACK, text).summary.confirmed


def test_oris_offer_is_not_their_quote_until_they_confirm_it():
    call = Call(*WAYS_IN[Phase.OFFER], "gaadi to hai")
    assert (call.state.phase, call.summary.per_trip) == (Phase.READ_BACK, 50_000)
    assert call.play("haan").summary.per_trip == 40_000


@each(
    """nahi itne mein nahi hoga|रेट थोड़ा बढ़ाओ|rate kam hai bhai|maine haan nahi bola
    galti se haan bol diya|main mana kar raha hoon|48 se kam nahi jaunga"""
)
def test_backing_out_withdraws_the_agreement(text):
    assert not Call(*WAYS_IN[Phase.TOLLS], text).summary.confirmed


@each("isme toll nahi hai|is rate mein toll nahi hai|itne mein toll nahi aayega")
def test_leaving_out_a_charge_does_not(text):
    call = Call(*WAYS_IN[Phase.TOLLS], text)
    assert call.summary.confirmed and call.terms.tolls_included is False


@each(
    """अब कॉल मत करना|ab se phone mat karna kal bhi nahi|phone mujhe mat karna|hata do mera number
    कॉल करने की कोई ज़रूरत नहीं|dobara call kiya to police complaint karunga|dubara fone mt krna
    is number pe dobara mat karna|मेरा नाम लिस्ट से काट दो|mereko call nahi karneka|leave me alone
    i don't want these calls|don't ever ring me|aap log phone karna chhod do|stop bothering me
    mujhe DND mein daal do|can you not call me again"""
)
def test_an_opt_out_is_heard(text):
    assert opts_out(text)


@each(
    """raat ko phone mat karna subah karo|12 baje se pehle call mat karna|mera phone band tha
    driver ko call mat karna mujhe karna|gaadi ka number nikal ke deta hoon|phone mat kaatna
    highway block mein fasi hai gaadi|why did you not call yesterday|abhi mat karo call
    fikar mat karo call karunga|phone band ho jayega|the road is block"""
)
def test_other_talk_of_calls_is_no_opt_out(text):
    assert not opts_out(text)


def test_trouble_with_a_phone_is_no_opt_out():
    assert Suppress() not in Call("gaadi nahi hai aur phone bhi theek nahi").effects


@each("mujhe ye phone theek nahi lagta|gaadi nahi hai, bahut pareshan hoon")
def test_a_doubtful_opt_out_is_asked_about(text):
    assert Suppress() not in Call(text).effects
    for answer in ("haan", "बंद कर दो", "haan mat karo"):
        assert Suppress() in Call(text, answer).effects
    for answer in ("nahi", "band mat karo", "gaadi to hai"):
        assert Suppress() not in Call(text, answer).effects
    assert Call(text, HungUp()).summary.outcome is Outcome.DECLINED


def test_the_call_goes_on_where_it_was_if_they_meant_no_opt_out():
    call = Call(*TO_READ_BACK, "ye phone theek nahi", "nahi")
    assert call.rules[-2:] == ["maybe_opt_out", "opt_out_denied"]
    assert call.play("haan").summary.confirmed


@each(
    """to know your rate press one|बुकिंग के लिए एक दबाएँ|Hi, I am Rahul's assistant. What is your rate?
    आप बताइए आपने कॉल क्यों किया, मैं उनकी वर्चुअल असिस्टेंट हूँ|यह नंबर मौजूद नहीं है
    आप जिस नंबर से संपर्क करना चाहते हैं वह अभी बंद है"""
)
def test_a_menu_or_an_assistant_is_a_machine(text):
    assert Call(text).rules[-1] in ("voicemail", "call_screener")


def test_a_machine_that_does_not_follow_draws_no_offer():
    call = Call("good morning", "sorry I did not get that")
    assert call.state.standing.moves == ()


@each(
    """mera driver ka phone switched off hai|driver pahunch gaya bahar khada hai
    main abhi doosre call par busy hoon|aap koi assistant ho kya"""
)
def test_a_person_is_not(text):
    assert Call(text).rules[-1] not in ("voicemail", "call_screener")
