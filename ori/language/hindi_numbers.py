"""Hindi number words, in Devanagari and in the many ways people romanise them."""

import re
import unicodedata
from fractions import Fraction

from ori.language.words import vocabulary

# One number after another from zero, with its spellings separated by slashes.
_DEVANAGARI = """
शून्य/जीरो एक/येक दो तीन चार पाँच/पाच/पांछ छह/छः/छ/छे/छै/छेह/छय सात आठ/आट नौ दस/दश
ग्यारह/ग्यारा/गयारह/ग्यार बारह/बारा/बाराह तेरह/तेराह चौदह/चौदा/चोदह
पंद्रह/पन्द्रह/पंद्रा/पंद्राह/पंदरह/पन्द्रा सोलह/सोला/सोलाह सत्रह/सतरह/सत्तरह/सत्रा/सतरा
अठारह/अट्ठारह/अठ्ठारह/अठारा/अट्ठारा उन्नीस/उन्निस/उनीस बीस इक्कीस/एक्कीस/इकीस बाईस/बाइस/बावीस
तेईस/तेइस/तेवीस चौबीस/चौबिस/चौवीस पच्चीस/पचीस छब्बीस/छबीस सत्ताईस/सताईस/सत्तावीस
अट्ठाईस/अठ्ठाईस/अठाईस/अट्ठावीस उनतीस/उन्तीस/उनत्तीस/उनत्तिस/उन्नतीस तीस इकतीस/इकत्तीस बत्तीस
तैंतीस/तेंतीस/तैतीस चौंतीस पैंतीस छत्तीस सैंतीस अड़तीस/अठतीस/अरतीस
उनतालीस/उन्तालीस/उनचालीस/उंतालीस/उनंतालीस चालीस इकतालीस/इक्तालीस/एकतालीस
बयालीस/बियालीस/ब्यालीस/बैयालीस तैंतालीस/तिरालीस/तिरतालीस
चौवालीस/चवालीस/चौंतालीस/चौआलीस/चौवालिस/चुवालीस/चौरालीस पैंतालीस छियालीस/छयालीस/छिआलीस/छ्यालीस
सैंतालीस अड़तालीस/अठतालीस/अरतालीस उनचास/उन्चास/उनंचास/उन्नचास/उननचास/उनपचास पचास
इक्यावन/इकावन/इक्कावन/एक्यावन बावन तिरपन/तिरेपन/त्रेपन चौवन/चौअन/चौपन/चव्वन पचपन छप्पन सत्तावन
अट्ठावन/अठावन/अठ्ठावन उनसठ/उन्सठ साठ इकसठ बासठ तिरसठ/तिरेसठ/त्रेसठ चौंसठ पैंसठ
छियासठ/छाछठ/छासठ/छयासठ सड़सठ/सरसठ/सतसठ अड़सठ/अठसठ/अरसठ उनहत्तर/उन्हत्तर/उनत्तर सत्तर इकहत्तर/इकत्तर
बहत्तर तिहत्तर/तेहत्तर चौहत्तर पचहत्तर/पिचहत्तर/पचत्तर/पिछत्तर/पिचत्तर/पछत्तर
छिहत्तर/छियत्तर/छियहत्तर सतहत्तर/सतत्तर अठहत्तर/अठत्तर/अठ्ठत्तर उन्यासी/उनासी/उन्नासी अस्सी
इक्यासी/इकासी/इक्कासी बयासी/बियासी तिरासी/तेरासी चौरासी पचासी/पिचासी/पच्चासी/पिच्चासी/पच्यासी
छियासी/छयासी सत्तासी/सतासी अट्ठासी/अठासी/अठ्ठासी नवासी/नव्वासी/निन्यासी नब्बे/नब्बै/नव्वे
इक्यानवे/इक्यानबे/इकानवे/इक्यान्वे बानवे/बानबे/बयानवे/बान्वे/बिरानवे/बियानवे
तिरानवे/तिरानबे/तिरान्वे/तेरानवे चौरानवे/चौरानबे/चौरान्वे
पचानवे/पचानबे/पंचानबे/पंचानवे/पिचानवे/पिच्यानवे/पच्चानवे/पचान्वे छियानवे/छियानबे/छियान्वे/छयानवे
सत्तानवे/सत्तानबे/सतानवे/सत्तान्वे/संतानवे अट्ठानवे/अट्ठानबे/अठानवे/अट्ठान्वे/अंठानवे
निन्यानवे/निन्यानबे/निन्यान्वे/निनानवे/निन्नानवे
"""
_ROMAN = """
shunya/shoonya/sifar ek do teen/tin chaar/char paanch/panch/paach/panj/paanj
chhah/chhe/che/chah/cheh/chheh/chhey/chhai saat/sat aath/ath/aat nau das/dus/duss/dass
gyarah/gyaarah/gyara/gyaara/giyarah/egarah barah/baarah/bara/baara terah/tera/terha
chaudah/chauda/chodah/chaudha/choda/chowdah pandrah/pandra/pandhra/pandarah/pandhrah/pandara
solah/sola/solha satrah/satra/satarah/sattrah/satara/sathra atharah/athara/attharah/athaarah/attara
unnees/unnis/unis bees/bis ikkees/ikkis/ekkis/ikis/ekis baees/bais/baais/baaees/bayis/baavis
teis/teees/teyis/taees/teyees/tevis/taeis chaubees/chaubis/chobis/chauvis
pachchees/pachees/pachis/pachchis/pacchis/pachhis chhabbees/chabbis/chhabbis
sattaees/sattais/satais/sattayis/sattavis atthaees/atthais/athais/attais/athaais/atthayis/atthavis
untees/untis/unattis/unnatis tees/tis iktees/iktis/ikattis/ikatees battees/battis
taintees/taintis/tentis/tetis/taitis/tetees chauntees/chauntis/chautis/chontis
paintees/paintis/pentis chhattees/chattis/chhattis saintees/saintis/sentis
adtees/adtis/artis/adhtis/athtis/adatis untalees/untalis/unchalis/untaalis/unantalis
chalees/chalis/chaalis iktalees/iktalis/ektalis/ikatalis
bayalees/bayalis/biyalis/byalis/beyalis/bialis/baiyalis
taintalees/tentalis/tiralis/taintalis/tetalis/tirtalis
chauvalees/chawalis/chauwalis/chauntalis/chavalis/chaualis/chowalis/chumalis/chauwaalis
paintalees/pentalis/paitalis/paintalis/petalis
chhiyalees/chiyalis/chhayalis/chhiyalis/chhialis/cheyalis saintalees/sentalis/saintalis/setalis
adtalees/artalis/adtalis/athtalis/adhtalis
unchaas/unchas/unanchas/unnchas/unachas/unpachas/unanchaas
pachaas/pachas/pachchas ikyavan/ikyawan/ikavan/ikkavan/ekyavan bavan/baavan/bawan
tirpan/tirepan/trepan/tripan chauvan/chauwan/chauan/chauvvan/chaupan/chowan pachpan chhappan/chappan
sattavan atthavan/athavan/athawan unsath/unsatth/unasath saath/sath/saatth
iksath/eksath basath/baasath
tirsath/tiresath/tresath chaunsath/chausath painsath/paisath/pensath
chhiyasath/chhiyasat/chhachhath/chhasath sadsath/sarsath/satsath adsath/arsath/athsath
unhattar/unattar/unahattar sattar ikhattar/ikahattar/ikattar bahattar/bahatar tihattar/tehattar
chauhattar/chohattar pachhattar/pachattar/pichhattar/pichattar chhihattar/chiyattar/chhiyattar
sathattar/satattar athhattar/athattar/athathar unyasi/unasi/unnasi assi/assee ikyasi/ikasi
bayasi/biyasi tirasi/terasi chaurasi pachasi/pichasi/pachyasi chhiyasi sattasi atthasi/athasi
navasi/nawasi/ninyasi nabbe/nabbey/navve/nabbay ikyanve/ikyanave/ikyanbe/ikanve/ikyanwe
banve/baanve/banave/banbe/bayanve/baanbe/biranve tiranve/tiranave/tiranbe/teranve
chauranve/chauranave/chauranbe pachanve/pachanave/pachanbe/panchanve/pichanve/pichyanve
chhiyanve/chhiyanave/chhiyanbe sattanve/sattanave/sattanbe/santanve
atthanve/athanve/atthanave/atthanbe/anthanve ninyanve/ninyanave/ninyanbe/ninanve/ninnanve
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
NAMES = tuple(row.partition("/")[0] for row in _DEVANAGARI.split())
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
        "डेढ़ डेड़ देढ़ ढेड़ dedh derh dhed ded deedh dhedh": Fraction(3, 2),
        "ढाई ढाइ धाई डाई अढ़ाई dhai dhaai adhai dhaee dhayi dhaayi": Fraction(5, 2),
    }
)
# These adjust the number after them (one, if there is none): "paune do" is 1.75.
ADJUSTMENTS = _named(
    {
        "सवा sawa sava savaa sawaa": Fraction(1, 4),
        "साढ़े साड़े साधे सादे saadhe sadhe saade sade sarhe saarhe sadhey saadey": Fraction(1, 2),
        "पौने पौन पोने पौना paune pone paun pauna pauney poune pawne": Fraction(-1, 4),
    }
)
# Also names, English words or other Hindi words ("do" is "give", "saath" is "with").
AMBIGUOUS = vocabulary(
    "एक दो ek do teen tin char che sat das bara tera sola bees bis tees tis saath sath artis "
    "aat ikis unis"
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
