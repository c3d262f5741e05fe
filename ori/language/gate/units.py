"""The words that give a number its kind."""

from ori.language import hindi
from ori.language.words import vocabulary


def _words(row: str) -> frozenset[str]:
    return vocabulary(hindi.normalised(row))


CURRENCIES = {
    word: currency
    for currency, row in {
        "dollar": "$ dollar dollars buck bucks cad usd डॉलर",
        "rupee": "₹ rs inr rupee rupees rupaye rupay rupaya rupye rupiya rupiye"
        " रुपये रुपए रुपया रूपये रूपए रु",
        "euro": "€ euro euros eur",
        "pound": "£ pound pounds quid gbp",
    }.items()
    for word in _words(row)
}
CENTS = vocabulary("¢ cent cents")
# Each measure's kind, and its size in that kind's smallest unit.
MEASURES = {
    word: measure
    for row, measure in {
        "second seconds sec secs": ("duration", 1),
        "minute minutes min mins minat मिनट": ("duration", 60),
        "hour hours hr hrs ghanta ghante ghanton घंटा घंटे घण्टे घंटों": ("duration", 3600),
        "day days din dino dinon दिन दिनों": ("duration", 86400),
        "week weeks hafta hafte हफ़्ता हफ़्ते सप्ताह": ("duration", 7 * 86400),
        "month months mahina mahine महीना महीने": ("months", 1),
        "year years yr yrs saal साल": ("months", 12),
        "% percent pratishat प्रतिशत फ़ीसदी परसेंट": ("percent", 1),
        "km kms kilometre kilometres kilometer kilometers किलोमीटर": ("km", 1),
        "mile miles": ("mile", 1),
        "kg kilo kilos किलो": ("kg", 1),
        "ton tons tonne tonnes टन": ("kg", 1000),
        "tarikh tareekh taarikh तारीख़": ("nth", 1),
    }.items()
    for word in _words(row)
}
OCLOCK = _words("oclock baje bje baja बजे बजा")
MORNING = _words("am morning subah subha सुबह")
LATER = _words("pm afternoon evening night tonight dopahar shaam sham raat दोपहर शाम रात")
PRICE_WORDS = _words(
    """cost costs price priced fee fees charge charges rate rates total pay quote budget ceiling
    bhada bhaada kiraya daam keemat भाड़ा किराया दाम क़ीमत रेट"""
)
# Before one of these, "do", "teen" and "ek" are numbers. English plurals are left out: "do days".
HINDI_UNITS = (
    {word for word in (*CURRENCIES, *MEASURES) if not word.isascii()}
    | OCLOCK
    | _words(
        """rupaye rupay rupaya rupye rupiya rupiye rupees dollar minat ghanta ghante din hafta
        hafte mahina mahine saal pratishat percent ton tarikh tareekh gaadi gadi baar गाड़ी
        गाड़ियां ट्रक"""
    )
)
