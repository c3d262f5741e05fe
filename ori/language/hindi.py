"""Hindi number words, in Devanagari and in the many ways people romanise them."""

import re
import unicodedata
from fractions import Fraction

from ori.language.words import vocabulary

# One number after another from zero, with its spellings separated by slashes.
_DEVANAGARI = """
शून्य/जीरो एक दो तीन चार पाँच/पाच छह/छः/छ/छे/छै सात आठ नौ
दस ग्यारह/ग्यारा बारह/बारा तेरह चौदह/चौदा पंद्रह/पन्द्रह/पंद्रा सोलह/सोला सत्रह/सतरह/सत्तरह अठारह/अट्ठारह/अठ्ठारह उन्नीस
बीस इक्कीस बाईस तेईस चौबीस पच्चीस/पचीस छब्बीस सत्ताईस अट्ठाईस/अठ्ठाईस/अठाईस उनतीस/उन्तीस/उनत्तीस
तीस इकतीस/इकत्तीस बत्तीस तैंतीस/तेंतीस चौंतीस पैंतीस छत्तीस सैंतीस अड़तीस उनतालीस/उन्तालीस/उनचालीस
चालीस इकतालीस बयालीस/बियालीस तैंतालीस/तिरालीस चौवालीस/चवालीस/चौंतालीस पैंतालीस छियालीस/छयालीस सैंतालीस अड़तालीस उनचास/उन्चास/उनंचास
पचास इक्यावन बावन तिरपन/तिरेपन चौवन/चौअन पचपन छप्पन सत्तावन अट्ठावन/अठावन/अठ्ठावन उनसठ
साठ इकसठ बासठ तिरसठ/तिरेसठ चौंसठ पैंसठ छियासठ सड़सठ/सरसठ अड़सठ उनहत्तर
सत्तर इकहत्तर बहत्तर तिहत्तर चौहत्तर पचहत्तर/पिचहत्तर छिहत्तर/छियत्तर सतहत्तर अठहत्तर/अठत्तर उन्यासी/उनासी
अस्सी इक्यासी बयासी तिरासी चौरासी पचासी/पिचासी छियासी सत्तासी/सतासी अट्ठासी/अठासी/अठ्ठासी नवासी
नब्बे इक्यानवे/इक्यानबे बानवे/बानबे/बयानवे तिरानवे/तिरानबे चौरानवे/चौरानबे पचानवे/पचानबे/पंचानबे/पंचानवे छियानवे/छियानबे सत्तानवे/सत्तानबे/सतानवे अट्ठानवे/अट्ठानबे/अठानवे निन्यानवे/निन्यानबे
"""  # noqa: E501
_ROMAN = """
shunya/shoonya/sifar ek do teen/tin chaar/char paanch/panch/paach chhah/chhe/che/chah/cheh/chheh
saat/sat aath/ath nau das/dus gyarah/gyaarah/gyara barah/baarah/bara/baara terah/tera
chaudah/chauda/chodah pandrah/pandra/pandhra solah/sola satrah/satra/satarah atharah/athara/attharah
unnees/unnis bees/bis ikkees/ikkis/ekkis baees/bais/baais/baaees teis/teees/teyis/taees
chaubees/chaubis/chobis pachchees/pachees/pachis/pachchis/pacchis chhabbees/chabbis/chhabbis
sattaees/sattais/satais atthaees/atthais/athais/attais/athaais untees/untis/unattis
tees/tis iktees/iktis/ikattis/ikatees battees/battis taintees/taintis/tentis/tetis
chauntees/chauntis/chautis/chontis paintees/paintis/pentis chhattees/chattis/chhattis
saintees/saintis/sentis adtees/adtis/artis/adhtis untalees/untalis/unchalis
chalees/chalis/chaalis iktalees/iktalis bayalees/bayalis/biyalis taintalees/tentalis/tiralis
chauvalees/chawalis/chauwalis/chauntalis paintalees/pentalis/paitalis chhiyalees/chiyalis/chhayalis
saintalees/sentalis adtalees/artalis unchaas/unchas/unanchas pachaas/pachas/pachchas ikyavan
bavan/baavan/bawan tirpan/tirepan chauvan/chauwan/chauan pachpan chhappan/chappan sattavan
atthavan/athavan/athawan unsath saath/sath/saatth iksath basath/baasath tirsath/tiresath
chaunsath/chausath painsath/paisath/pensath chhiyasath sadsath/sarsath adsath/arsath unhattar
sattar ikhattar/ikahattar bahattar tihattar chauhattar pachhattar/pachattar/pichhattar
chhihattar/chiyattar sathattar/satattar athhattar/athattar unyasi/unasi assi/assee ikyasi bayasi
tirasi chaurasi pachasi/pichasi chhiyasi sattasi atthasi/athasi navasi/nawasi nabbe/nabbey/navve
ikyanve/ikyanave/ikyanbe banve/baanve/banave/banbe/bayanve tiranve/tiranave/tiranbe
chauranve/chauranave/chauranbe pachanve/pachanave/pachanbe/panchanve chhiyanve/chhiyanave/chhiyanbe
sattanve/sattanave/sattanbe atthanve/athanve/atthanave/atthanbe ninyanve/ninyanave/ninyanbe
"""


def normalised(text: str) -> str:
    """Devanagari without the nukta, and with one nasal mark: people leave out or swap both."""
    text = unicodedata.normalize("NFD", text).replace("\u093c", "").replace("\u0901", "\u0902")
    return unicodedata.normalize("NFC", text)


def _table(rows: str) -> dict[str, int]:
    numbered = enumerate(normalised(rows).split())
    return {spelling: value for value, row in numbered for spelling in row.split("/")}


def _named(rows: dict[str, Fraction]) -> dict[str, Fraction]:
    return {word: value for words, value in rows.items() for word in normalised(words).split()}


NUMBERS = _table(_DEVANAGARI) | _table(_ROMAN)
SCALES = {
    word: int(value)
    for word, value in _named(
        {
            "सौ sau": Fraction(100),
            "हज़ार हज़ारों hazaar hazar hajar hajaar hazzar hazaaron": Fraction(10**3),
            "लाख लाखों lakh lakhs laakh lac lacs": Fraction(10**5),
            "करोड़ करोड़ों crore crores karod karor": Fraction(10**7),
            "अरब": Fraction(10**9),
        }
    ).items()
}
FRACTIONS = _named(
    {
        "आधा आधे aadha aadhe adha adhe": Fraction(1, 2),
        "डेढ़ डेड़ dedh derh dhed ded": Fraction(3, 2),
        "ढाई अढ़ाई dhai dhaai adhai dhaee": Fraction(5, 2),
    }
)
# These adjust the number after them (one, if there is none): "paune do" is 1.75.
ADJUSTMENTS = _named(
    {
        "सवा sawa sava savaa sawaa": Fraction(1, 4),
        "साढ़े साड़े saadhe sadhe saade sade sarhe": Fraction(1, 2),
        "पौने पौन paune pone paun": Fraction(-1, 4),
    }
)
# Also names, English words or other Hindi words ("do" is "give", "saath" is "with").
AMBIGUOUS = vocabulary(
    "एक दो ek do teen tin char che sat das bara tera sola bees bis tees tis saath sath artis"
)


def _folded(word: str) -> str:
    """What is left of a word when the differences between its spellings are taken out."""
    if not word.isascii():
        return word.translate(str.maketrans("ीूई", "िुइ", "ं"))
    for spelling, sound in (("ee", "i"), ("oo", "u"), ("w", "v"), ("z", "j"), ("h", "")):
        word = word.replace(spelling, sound)
    return re.sub(r"(.)\1+", r"\1", word)


_BY_SOUND = {_folded(word): value for word, value in NUMBERS.items()}
_LONG_ENOUGH_TO_BE_SURE = 6


def number(word: str, *, expected: bool = False) -> int | None:
    """The value of a normalised word, from 0 to 99.

    Short or doubtful spellings count only where a number is `expected`, as before "hazaar".
    """
    if word in NUMBERS:
        return NUMBERS[word] if expected or word not in AMBIGUOUS else None
    sound = _folded(word)
    sure = expected or not word.isascii() or len(sound) >= _LONG_ENOUGH_TO_BE_SURE
    return _BY_SOUND.get(sound) if sure else None
