"""Everything Ori says on a freight call. It speaks as "हम", so any voice fits."""

from typing import NamedTuple

from calls.negotiation.state import Outcome, Phase, Terms
from ori.language.hinglish.clauses import Term
from ori.language.hinglish.signs import Sign
from ori.language.hinglish.spoken import say_number, say_rupees

INTRODUCTION = "नमस्ते, यह {business} का ऑटोमेटेड असिस्टेंट है।"
TRANSCRIBED = "यह बातचीत लिखी जा रही है।"
RECORDED = "यह कॉल रिकॉर्ड हो रही है।"
RANG_BACK = "वापस फ़ोन करने के लिए धन्यवाद।"
THE_LOAD = "{origin} से {destination} का लोड है, {tonnes} टन {goods}, लोडिंग {day}।"
THE_SAME_LOAD = "{origin} से {destination} वाले लोड की बात है।"


class Question(NamedTuple):
    asking: str
    wordings: tuple[str, ...]  # the next is used each time it has to be put again
    brief: str = ""  # for a model; a question without one is only ever said as written


QUESTIONS = {
    Phase.OPENING: Question(
        "truck", ("क्या {truck} गाड़ी मिल जाएगी?", "क्या आपके पास {truck} गाड़ी खाली है?")
    ),
    Phase.RATE: Question(
        "rate",
        ("पूरे ट्रिप का आपका रेट क्या रहेगा?", "पूरे ट्रिप के कितने रुपये लगेंगे?"),
        "Ask for their rate for the whole trip.",
    ),
    Phase.CHECK_SCALE: Question("check", ("यह रेट आप {scale} में बता रहे हैं, सही है?",)),
    Phase.CHECK_BASIS: Question("check", ("क्या यह रेट प्रति टन है?",)),
    Phase.CHECK_QUOTE: Question("rate", ("शायद हमने ग़लत सुना। पूरे ट्रिप का पूरा रेट एक बार फिर बताएँगे?",)),
    Phase.CHECK_OPT_OUT: Question("check", ("क्या आप चाहते हैं कि हम आपको फ़ोन करना बंद कर दें?",)),
    Phase.OFFER: Question(
        "offer",
        ("हम पूरे ट्रिप के {rate} दे सकते हैं। चलेगा?", "क्या {rate} में पूरा ट्रिप हो जाएगा?"),
        "Offer {rate} for the whole trip, writing {rate} once, and ask whether that works.",
    ),
    Phase.BEST_RATE: Question(
        "best",
        ("इतना तो मुश्किल है। आपका आख़िरी रेट क्या रहेगा?", "कम से कम कितने में हो जाएगा?"),
        "Say that is difficult, and ask for their lowest rate.",
    ),
    Phase.READ_BACK: Question(
        "confirm",
        (
            "तो {origin} से {destination}, पूरे ट्रिप के {rate}। सही है?",
            "पूरे ट्रिप के {rate}। हाँ या नहीं?",
        ),
    ),
    Phase.TOLLS: Question(
        "tolls", ("क्या इस रेट में टोल शामिल है?", "टोल इसी रेट में शामिल है? हाँ या नहीं?")
    ),
    Phase.TOLLS_AMOUNT: Question("tolls", ("टोल के कुल कितने रुपये लगेंगे?",)),
    Phase.GST: Question("gst", ("क्या जीएसटी इसमें शामिल है?", "जीएसटी इसी रेट में शामिल है? हाँ या नहीं?")),
    Phase.GST_AMOUNT: Question("gst", ("जीएसटी कितने परसेंट लगेगा?",)),
    Phase.ADVANCE: Question(
        "advance", ("एडवांस कितने परसेंट चाहिए?", "लोडिंग पर भाड़े का कितने परसेंट देना होगा?")
    ),
    Phase.TRUCK: Question("truck", ("क्या गाड़ी {day} को मिल जाएगी?",)),
    Phase.CONDITIONS: Question("conditions", ("आपकी कोई और शर्त है?",)),
    Phase.READ_TERMS: Question(
        "confirm",
        ("तो पूरे ट्रिप के {rate}, {terms}। सब सही है?", "पूरे ट्रिप के {rate}, {terms}। हाँ या नहीं?"),
    ),
    Phase.CALLBACK: Question("callback", ("ठीक है। आपको कब फ़ोन करें?",)),
}
SCALES = {100: "सौ", 1_000: "हज़ार", 100_000: "लाख"}

ANSWERS = {
    Sign.ASKS_WHO: "यह {business} का ऑटोमेटेड असिस्टेंट है, इंसान नहीं।",
    Sign.ASKS_ROUTE: "लोड {origin} से {destination} का है।",
    Sign.ASKS_GOODS: "माल {goods} है।",
    Sign.ASKS_WEIGHT: "वज़न {tonnes} टन है।",
    Sign.ASKS_TRUCK: "{truck} गाड़ी चाहिए।",
    Sign.ASKS_DATE: "लोडिंग {day} को है।",
    Sign.ASKS_PAYMENT: "पेमेंट: {payment}।",
}
NOT_KNOWN = "यह हमारी टीम आपको बताएगी।"

CONCEDING = "थोड़ा बढ़ा सकते हैं।"
ONE_FIGURE = "कृपया एक ही रेट बताइए।"
YOUR_OWN_RATE = "हमें सिर्फ़ आपका अपना रेट चाहिए।"
NOT_CAUGHT = "माफ़ कीजिए, समझ नहीं आया।"
MISHEARD = "माफ़ कीजिए।"
STILL_THERE = "हैलो, आवाज़ आ रही है?"
HOLDING = "जी, हम लाइन पर हैं।"
GO_ON = "जी, बताइए।"
BE_CIVIL = "कृपया आराम से बात कीजिए।"

GOODBYES = {
    Outcome.AGREED: "धन्यवाद, आपका रेट लिख लिया है। लोड आपको मिला तो हमारी टीम बताएगी। नमस्ते।",
    Outcome.ESCALATED: "धन्यवाद। आपका रेट हम अपनी टीम के सामने रखेंगे, फ़ैसला वही करेगी। नमस्ते।",
    Outcome.CALLBACK: "ठीक है, हम आपको बाद में फ़ोन करेंगे। धन्यवाद, नमस्ते।",
    Outcome.DEFERRED: "ठीक है, आप आराम से देख लीजिए और इसी नंबर पर फ़ोन कर दीजिए। नमस्ते।",
    Outcome.NO_TRUCK: "कोई बात नहीं, अगले लोड पर बात करेंगे। धन्यवाद, नमस्ते।",
    Outcome.DECLINED: "कोई बात नहीं। आपके समय के लिए धन्यवाद, नमस्ते।",
    Outcome.WRONG_NUMBER: "माफ़ कीजिए, ग़लत नंबर लग गया। नमस्ते।",
    Outcome.VOICEMAIL: "{business} से एक लोड के लिए फ़ोन था। इसी नंबर पर फ़ोन कीजिए। नमस्ते।",
    Outcome.SCREENED: "यह {business} का ऑटोमेटेड असिस्टेंट है, एक लोड के लिए फ़ोन था। नमस्ते।",
    Outcome.DO_NOT_CALL: "माफ़ कीजिए, अब हम आपको फ़ोन नहीं करेंगे। नमस्ते।",
    Outcome.ABUSE: "हम यह कॉल अब बंद कर रहे हैं। नमस्ते।",
    Outcome.WANTS_PERSON: "ज़रूर, हम अपनी टीम से आपको फ़ोन करने को कहेंगे। नमस्ते।",
    Outcome.NOT_UNDERSTOOD: "माफ़ कीजिए, हम समझ नहीं पा रहे। अपनी टीम को बता देंगे। नमस्ते।",
    Outcome.SILENT: "आपकी आवाज़ नहीं आ रही है। नमस्ते।",
    Outcome.OUT_OF_TIME: "माफ़ कीजिए, कॉल का समय पूरा हो गया। धन्यवाद, नमस्ते।",
}

TERM_NAMES = {Term.TOLLS: "टोल", Term.GST: "जीएसटी", Term.ADVANCE: "एडवांस"}


def say_terms(terms: Terms) -> str:
    """Each term that has a value."""
    return ", ".join(
        f"{name} {words}" for term, name in TERM_NAMES.items() if (words := _value(*terms.of(term)))
    )


def _value(included: bool | None, percent: int | None, rupees: int | None) -> str:
    if included:
        return "इसी में शामिल"
    if percent == 0:
        return "कुछ नहीं"
    amount = say_rupees(rupees) if rupees else f"{say_number(percent)} परसेंट" if percent else ""
    return amount if included is None else f"{amount} अलग से".strip()
