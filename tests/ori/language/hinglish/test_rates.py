"""The sentences here are model-written."""

from ori.language import hindi_numbers
from ori.language.hinglish import hear_rate, normalise
from ori.language.hinglish.numerals import resembles_a_number
from ori.language.hinglish.rates import Basis, Doubt, Rate, mentions
from ori.language.hinglish.spellings import listed
from ori.language.hinglish.words import meanings


def rows(table):
    return [row.strip() for row in table.replace("\n", "|").split("|") if row.strip()]


def labelled(tables):
    return [(text, label) for label, table in tables.items() for text in rows(table)]


AMOUNTS = {
    45_000: """paintalis hazaar|पैंतालीस हज़ार|पैतालिस हजार|45 hazar|45k|45 K|45,000|45000|₹45,000/-
        Rs.45000|४५००० रुपये|45 000|forty five thousand|forty-five thousand rupees|45 हजार।
        फोर्टी फाइव थाउजेंड|paintalishazaar|पैंतालीसहज़ारलगेगा|45hazaar|bhaipaintalishazaarlagega
        45000.00|rate 45000 hai Bhiwandi tak|Bhiwandi ka 45000|kam se kam 45 hazaar
        45 hazaar se kam nahi hoga|45 hazaar se ek rupaya kam nahi|kar do 45 hazaar
        toll ke saath 45 hazaar|45 hazaar de do|45 hazaar, haan 45 hazaar|45 hazaar toll alag
        45 hazaar plus GST|45 hazaar plus 3 hazaar toll|45 hazaar, 10 hazaar advance
        45 hazaar aur advance 10 hazaar|45 hazaar 80 percent advance|toll 3 hazaar, bhada 45 hazaar
        20 ton ka 45 hazaar|45 hazaar 20 ton ka|32 foot 1400 km 45 hazaar|45 hazaar do din mein
        kal 5 baje gaadi lagegi 45 hazaar|MH 12 AB 1234 hai, 45 hazaar|45 hazaar, 98765 43210
        40 hazaar mein nahi hoga, 45 hazaar lagega|chalis nahi paintalis hazaar
        40 hazaar bahut kam hai 45 hazaar do bhai|nahi 45 hazaar|45 hazaar teen jagah utarna hai
        45 hazaar, detention 2 hazaar per din|Mumbai se Delhi 45 hazaar|45 hazaar ek gaadi ka
        45 grand|forty five k|45 hazaar nahi to rehne do|I can do 45k|not 40k, 45k
        45 hazaar se zyada nahi lunga|45 hazaar lagega bhai saab
        45 hazaar, ek minute|Hazaribagh ka 45 hazaar|45 hazaar mein Lakhimpur|45000 k andar
        45 hazaar GST extra|45 hazaar toll GST sab milake
        45 hazaar and advance|market kharab hai, 45 hazaar|45 hazaar, kal maal tha
        pehle 50 percent, rate 45 hazaar|45 hazaar se neeche nahi|45 hazaar final hai""",
    42: """bayalis|बयालीस|42|haan bayalis lagega|Nashik ka rate bayalis
        bayalis mein kar dunga Nashik""",
    1: "ek",
    21: "twenty one",
    29: "twenty nine",
    1_020: "ek hazaar bees|one thousand and twenty|ek hazaar bees rupaye",
    1_060: "ek hazaar saath",
    1_501: "dedh hazaar ek",
    1_749: "dedh hazaar do sau unchas",
    10_000: "Nashik 10000",
    10_050: "Nashik 10050",
    50_000: ".5 lakh|zero point five lakh|and 50 hazaar and no less|50 hazaar do tab chalega",
    9_900: "99 sau",
    999_000: "999 hazaar",
    2_000: "kar do hazaar|do hazaar",
    100: "rate 100 Nashik|sau|bas sau",
    1_900: "1900 mein",
    2_100: "2100 mein",
    2_024: "2024|rate 2024",
    13: "tera",
    60: "saath",
    48_000: "48kfinal",
    450: "Nashik Rs 450|Nashik 450 rupaye",
    2: "do|दो|do rupaye",
    125: "sawa sau",
    500: "paanch so|पाँच सो|five hundred|aadha hazaar",
    1_000: "hazaar|hazaar rupaye|rate hazaar|a thousand",
    1_500: "dedh hazaar|pandrah sau|one point five thousand|1.5k",
    2_002: "do hazaar do rupaye",
    2_500: "dhai hazaar|two thousand five hundred|two and a half thousand",
    31_000: "इक तीस हज़ार|ekattis hazaar|ikttees hazaar",
    42_500: "saadhe bayalis hazaar|42.5k|42 hazaar 500|साढ़े 42 हज़ार|bayalis hazaar paanch sau",
    60_000: "saath hazaar|साठ हज़ार|60 thousand",
    75_000: "paune lakh|pauna lakh|paune ek lakh",
    100_001: "ek lakh ek",
    120_000: """1,20,000|120,000|1.2 lakh|1.2L|ek lakh bees hazaar|eklakhbeeshazaar|1 lac 20k
        one hundred and twenty thousand""",
    122_500: "ek lakh saadhe bais hazaar",
    125_000: "sawa lakh|सवालाख|one point two five lakh|1.25 lakh",
    175_000: "paune do lakh",
    300_002: "teen lakh do",
    250_000: "a quarter of a million",
    500_000: "half a million|half million",
    2_000_000: "two million|2 मिलियन|bees lakh",
    15_000_000: "dedh crore|1.5 cr|1,50,00,000",
    1_200_000_000: "ek sau bees crore",
}
NO_RATE = """bees ton|बीस टन माल है|barah sau kilometer|do sau pachas km|1,400 km|ek hazaar bees km
    32 foot|बत्तीस फुट की गाड़ी|22ft|das chakka|paanch baje|saadhe teen baje|shaam 5|5:30|dedh ghanta
    do din|15 tareekh|25/12/2027|5th|12 March|MH12AB1234|mh 04 gh 4500|gaadi number 4500|NH 48
    9876543210|98765 43210|+91 98765-43210|022 2345|mera number 98200 12000 hai|pin 400050
    2018 model|80 percent|paanch sau bori|hazaar baar bola|$500|500 dollars|ek minute|bata do
    aapke saath|tera kya hai|ek baat bolo|ek gaadi hai|teen truck hain|10 hazaar advance
    advance 10 hazaar|toll 3 hazaar|do hazaar aur badhao|2 hazaar kam kar dunga|hazaar rupaye aur do
    chalis hazaar mein nahi hoga|40 hazaar bahut kam hai|40k is too low|I can't do 40k
    Saurabh se baat karo|sauda|Lakhimpur|Hazaribagh|so what|2017 ke gaane|5 k baad aana|5k run
    Route 66 ka traffic|zip 90210 ka mausam|this|rate paintalis hazal|5000 kg
    diesel hi 30 hazaar ka lagta hai|तीस हज़ार का तो तेल जल जाता है|mera kharcha 38 hazaar aata hai
    38 hazaar mein to koi nahi jayega|बयालीस हज़ार में पड़ता नहीं है|nahi chahiye 42 hazaar
    saal 2024 se|call me at 5|do k saath
    Nashik 9950|Nashik 10025|rate 99 Nashik|teen trip|1901 mein|saal 2099|gaadi point"""
DOUBTS = {
    Doubt.RANGE: """40 se 45 hazaar|40-45 hazaar|40 hazaar se 45 hazaar|40 ya 45 hazaar|40k to 45k
        चालीस से पैंतालीस हज़ार के बीच|between 40 and 45 thousand|45 hazaar se upar|above 45k
        45 hazaar ya usse zyada|Nashik 40 se 45 hazaar|45 hazaar ya 46 Nashik
        40000-45000|40/45 hazaar|40 shayad 45 hazaar|45 hazaar ya 46""",
    Doubt.RIVAL: """doosri party 50 hazaar de rahi hai|market mein 50 hazaar chal raha hai
        pichhli baar 48 hazaar mila tha|45 hazaar, 48 hazaar|aapne 40 hazaar bola
        market 50 hazaar hai, main 45 hazaar lunga|Sharma ji 50 hazaar de rahe hain
        chhoti gaadi 30 hazaar badi gaadi 45 hazaar|others are paying 50k|market mein 50
        chalis, paintalis hazaar|ek lakh, nabbe hazaar
        kal hi 44 hazaar mein gaya hoon|log 50 hazaar maang rahe hain""",
    Doubt.UNCLEAR: """chalis paintalis hazaar|do teen hazaar|bees hazaar pachees hazaar
        40 hazaar 1 lakh|pachaas hazaar do|पचास हज़ार दो|saadhe lakh|saadhe bayalis|45.500
        तालीस हज़ार|ketalis hazaar|ek lakh ketalis|35 rupaye per km
        200 rupaye quintal|do hazaar pachees sau|0 hazaar|saadhe dedh lakh|twenty twenty thousand
        dedh lakh pachaas hazaar|45 hazaar saath mein toll|one point lakh
        point five lakh|one point two five five lakh
        45 hazaar das sau
        twenty ten thousand|nineteen five thousand|bees five hazaar|twenty zero thousand|100 sau
        twenty one two thousand|1000 lakh|dedh hazaar dhai sau|sawa zero lakh|ek hazaar 1000
        one point aadha lakh|ek hazaar tiss|ek hazaar saath hai|aapka hazaar
        sawa point five lakh|hazaar do|twenty teen hazaar
        aane jaane ka 80 hazaar|do gaadi ka 90 hazaar|40 hazaar plus 3 hazaar|do kam pachaas hazaar
        50 hazaar mein se 500 kam kar lo|25 hazaar loading pe aur 20 hazaar unloading pe
        42 hazaar aur upar se 2 hazaar driver ka""",
}
BASES = {
    Basis.TON: """2200 per ton|bais sau rupaye ton|बाईस सौ प्रति टन|2200/ton|per ton 2200
        ek ton ka 2200|2200 ton ke hisaab se|2200 rupees a ton|20 ton hai, 2200 per ton
        2200 lagega bhai mere, per ton|2200 pmt|ton ka 2200|बाईस सौ पर टन""",
    Basis.TRIP: """2200 per trip|poore trip ka 2200|2200 total|poori gaadi 2200
        per ton nahi, total 2200""",
    None: "2200|20 ton ka 2200",
}
SPELLINGS = """6 chha;11 gyarha;17 satraah;19 unees;22 baais;23 teeis;26 chhabis;28 attaees
    28 athhais;29 unatees;29 unantis;32 battiis;33 taiyntees;33 teintis;34 chontees;35 paetees
    35 paiyntees;38 adhtees;42 biyaalees;43 taitalis;44 chauwaalees;45 pentaalis;48 adhtaalees
    50 pachass;51 ikkyawan;53 tripan;54 chawwan;57 satawan;58 attavan;59 unasath;64 chonsath
    65 pensath;66 chhiyashath;68 adhsath;77 satahattar;78 atthattar;79 uniyasi;82 byasi;87 sataasi
    91 ikyaanwe;92 baanwe;95 pachaanave;98 attanve;99 ninyaanbe;36 छ्त्तीस;51 इक्याबन;54 चौबन
    45 पैंटालीस;45 पेंतालिस;42 बयालिश;65 पैसट;75 पचहतर;28 अठाइस;38 अडतिस;55 पच्पन;18 अठ्ठारा;25 पचिस"""


SPLITS = """gaadinahihai > gaadi nahi hai;साढ़ेसातहज़ार > # # #;48kfinal > # # final;48km > # km
    48kzq > # _;48xfinal > # _;48ka > # ka;arobot > a robot;whatis > kya ye;pesath > #
    bhiwandiloading > _ load;loadingbhiwandi > load _;ratezq > rate _;zqrate > _ rate;ratez > _
    kalzqzq > _;loadingzqz > load _;kanake > _;kalkalkal > kal kal kal;hain > hai;ghai > _
    zqzq > _;gaadiiii > gaadi;जायेगी > jaega;गयी > gaya;rateaath > rate #;ratedos > rate _
    bteess > #;tiiss > #;tiss > _;सोला > #;तेर्ह > #;100 so > # so;99 so > # #;so > so
    aapsath > aap saath;kalkal > kal kal;naamat > naam at;karlo > kar lo
    mh12ab1234 > code;5kfinal > # # final;kfinal > _;haan, > haan ,;kaltiss > _"""


def test_amounts():
    for text, rupees in labelled(AMOUNTS):
        assert hear_rate(text).rupees == rupees, text


def test_other_numbers_are_no_rate():
    for text in [*rows(NO_RATE), ""]:
        assert hear_rate(text) == Rate(), text


def test_a_doubtful_figure_is_refused():
    for text, doubt in labelled(DOUBTS):
        assert hear_rate(text) == Rate(doubt=doubt), text


def test_per_ton_and_per_trip():
    for text, basis in labelled(BASES):
        assert hear_rate(text) == Rate(2200, basis), text


def test_spellings_are_matched_by_sound():
    for value, spelling in map(str.split, rows(SPELLINGS.replace(";", "|"))):
        assert hear_rate(f"{spelling} hazaar").rupees == int(value) * 1000, spelling


def test_normalise_splits_what_was_joined_and_loses_no_letter():
    for text, expected in (row.split(" > ") for row in rows(SPLITS.replace(";", "|"))):
        words = normalise(text)
        assert meanings(words) == expected, text
        assert "".join(word.written for word in words) == hindi_numbers.normalised(text).replace(
            " ", ""
        )


def test_a_very_long_word_is_left_whole():
    assert meanings(normalise("rate" * 10)) == " ".join(["rate"] * 10)
    assert normalise("rate" * 10 + "a") == (("rate" * 10 + "a", "_", None, 0),)


def test_every_figure_is_kept_with_its_role():
    found = mentions(normalise("bhai ek minute, 45 hazaar 20 ton"))
    roles = [(each.figure.value, each.role) for each in found]
    assert roles == [(1, "measure"), (45_000, "rate"), (20, "measure")]


def test_a_word_may_be_a_third_wrong_and_still_be_a_number():
    assert resembles_a_number("hazal") and resembles_a_number("ketalit")
    assert not resembles_a_number("Nashik") and not resembles_a_number("fetalfx")


def test_a_spelling_gives_its_meaning_and_its_devanagari():
    assert listed("truck") == ("gaadi", "ट्रक")
    assert listed("works") == ("works", "")
    assert listed("bol") == ("bol", "बोल")
    assert listed("bataya") == listed("बताया") == ("bataa", "बताया")


def test_a_range_of_something_else_leaves_the_rate_standing():
    assert hear_rate("do ya teen hazaar badhao, 50 hazaar lagega").rupees == 50_000
