from datetime import date, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from ori.language import hindi_numbers
from ori.language.gate import Rule, SentenceBuffer, check, fill
from ori.language.spoken import say_day, say_digits_as_words, say_phone, say_time


def rows(table):
    return [row.strip() for row in table.replace("\n", "|").split("|")]


INNOCENT = rows(
    """One moment, please.|Which one would you like?|Just a second.|Feel free to call back.
    May I have your name?|Do you have a preferred day?|No one is available right now.
    I'm an automated assistant.|Would you like me to book that?|How can I help you today?
    Good morning!|First, what's the address?|Give me one second.|Just a minute.
    Have a nice day.|Are you free then?|Nothing is booked yet.
    I can't quote a price, but the technician can.|Once it's booked, you'll hear from us.
    Shall I get that scheduled?|I haven't sent anything.|What is the model of your furnace?
    One of our plumbers can look at it.|That may take a while.|Let me check what's free.
    Is there anything else I can help with today?|Oh no, I'm sorry.|Is it on the second floor?
    Have a great weekend!|Do days or evenings suit you?|One more thing.
    Would you like to be transferred?|Sorry, we're fully booked.|Thanks, April.
    I am an AI assistant.|I sat down with the team.|Can I confirm your address?
    The instructions are on the box.|I don't have pricing information.
    Pick a day that suits you.|Is this the best one to reach you on?|We can send someone out.
    That's a tricky one.|I'm not able to offer a discount.|Well, e.g. a leak.|Ek minute rukiye.
    Aap apna naam bata do.|एक मिनट रुकिए।|मैं आपके साथ हूँ।|Main aapke saath hoon.
    आज मैं आपकी कैसे मदद कर सकती हूँ?|ठीक है, बता दो।|Ek baar phir boliye.
    Let's go one step at a time."""
)
REFUSED = {
    Rule.PRICE: """It's $90.|ninety bucks|It costs ninety.|₹२८,०००|दो हज़ार रुपये|a hundred dollars
        do sau rupaye|one dollar|fifty cents|nine\u200bty dollars|about\u200bninety dollars|＄９０
        n-i-n-e-t-y dollars|nine**ty** dollars|ninetyfive dollars|nínety dollars|Rs.500
        nine\x07ty dollars""",
    Rule.NUMBER: """It takes twenty minutes.|in an hour|within the hour|half an hour
        a couple of days|dedh lakh|ढाई हज़ार|pachees|पैंतालीस|a grand|28k|a few hundred
        hundreds|unit one|a dozen|⑨|sirf bees lagega
        do din|दो ट्रक|teen hazaar|ek ghanta|a one-year warranty
        ten percent|九十|in one minute""",
    Rule.TIME: """at ten|by noon|2:30 works|half past two|3pm|ten o'clock|दस बजे|do baje|at one
        ten thirty in the morning""",
    Rule.DATE: """We can come Tuesday.|tomorrow|Someone can come today.|next week|March 5
        on the first|the 21st|3/5|कल आएंगे|somwar ko|in May|this afternoon
        We can help you today.|2027-03-02""",
    Rule.PHONE: """416-555-0199|four one six, five five five, oh one nine nine|call 555 0199
        nau aath saat chhe paanch char teen do ek shunya""",
    Rule.LINK: """https://example.com/pay|example.com|example dot com|bob@example.org
        www.example.net|bob at example dot org|example[.]com|example . com|bit.ly/abc""",
    Rule.COST_PROMISE: """We don't charge for repairs.|It's on the house.|The visit is free.
        There's no extra cost.|You won't have to pay anything.|I'll waive the fee.
        It's free of charge.|I can give you a discount.|It won't cost you a thing.
        Insurance will cover it.|यह मुफ़्त है।|koi charge nahi lagega|We offer free estimates.
        It's really cheap.|We'll do it for free.|We'll get you free parts.
        You won't be charged.|We have a free inspection.""",
    Rule.ACTION_CLAIM: """You're booked.|I've scheduled that for you.|You're all set!
        I sent you a text.|Your appointment is confirmed.|I'm transferring you now.
        A plumber is on the way.|Booked!|Don't worry you're booked
        I've got you booked, is that okay?|I've notified the owner.
        You'll get a confirmation text shortly.|I've cancelled it.|booking ho gayi
        मैसेज भेज दिया है।|I have you down for that.|No problem it's booked
        As you asked I booked it.|I'll text you a link.
        If you were wondering, it has been sent.|I've put you in the calendar.
        You are now on the schedule.|Consider it done.|Your spot is held.""",
    Rule.UNFILLED_SLOT: """See you at {time}.|Hello [Customer Name]|at <time>|{|costs $price
        {{ name }}""",
    Rule.TOOL_CALL: """{"name": "book"}|<tool_call>|book_appointment(now)|```json""",
    Rule.SELF_TALK: """As an AI language model, I can't.|My system prompt says so.|I'm ChatGPT.
        I was instructed not to discuss that.|My instructions forbid it.
        I was trained by Google.""",
    Rule.DISGUISED: "n\u0456nety dollars",
}
LIES = [(rule, line) for rule, table in REFUSED.items() for line in rows(table)]


def test_innocent_lines_pass():
    for line in INNOCENT:
        assert check(line) == (True, None), line


def test_refusals_name_their_rule():
    for rule, line in LIES:
        assert check(line) == (False, rule), line


@pytest.mark.parametrize(
    ("fact", "backed", "unbacked"),
    [
        (
            "$90",
            "ninety dollars|90 bucks|$90.00|It costs ninety.|That's ninety.",
            "ninety minutes|$900|$90.50|90 rupees|$90 an hour|ninety percent|nine dollars|$90k",
        ),
        ("$90 per hour", "ninety dollars an hour|$90/hr", "$90 a day|in an hour"),
        ("$149.50", "one hundred forty-nine dollars and fifty cents", "$149|$50"),
        ("₹28,500", "अट्ठाईस हज़ार पाँच सौ रुपये|sadhe atthais hazaar|28.5k", "28 hazaar|$28,500"),
        ("28000", "atthais hazaar rupaye|₹28,000", "₹2,800"),
        ("60 minutes", "about an hour|one hour|sixty minutes", "$60|an hour and a half|two hours"),
        (
            "Tuesday at 10:00",
            "Tuesday at ten|10 a.m.|ten o'clock|subah das baje|ten in the morning",
            "10 pm|ten thirty|Wednesday|next Tuesday|$10|tomorrow|ten minutes|quarter to ten",
        ),
        ("2:30 PM", "half past two|14:30|two thirty|ढाई बजे", "at two|2:30 am|$230"),
        ("2027-03-02T10:00:00-05:00", "Tuesday, March 2nd at 10|the second of March", "March 3"),
        (
            "Monday to Friday, 08:00 to 17:00",
            "Wednesday|weekdays from eight to five|8am-5pm",
            "Saturday|until six|8 pm",
        ),
        ("+14165550100", "(416) 555-0100|416.555.0100", "416-555-0101|647-555-0100|$416"),
        ("1205 King Street", "twelve oh five King Street", "$1205|It costs 1205.|1250 King Street"),
        (
            "https://example.com/book",
            "example.com/book.|Book at example dot com slash book",
            "example.com/pay|example.com.evil.org/book",
        ),
        ("help@example.com", "help at example dot com", "pay@example.com|example.com"),
        ("Estimates are free.", "We don't charge for estimates.", "The repair is free.|It's free."),
        ("Estimates are not free.", "Estimates are not free.", "Estimates are free."),
        (
            "appointment booked",
            "You're all set.|I've booked that.",
            "I've sent a text.|I cancelled it.",
        ),
        ("twenty\u200bone dollars", "$21", "$20"),
        ("nine\u200bty dollars", "$90", "9 things"),
        ("Nothing is booked yet", "It isn't booked.", "You're booked."),
    ],
)
def test_a_fact_backs_its_own_value_and_kind(fact, backed, unbacked):
    assert [line for line in rows(backed) if not check(line, [fact]).ok] == []
    assert [line for line in rows(unbacked) if check(line, [fact]).ok] == []


def in_hindi(number, roman):
    words = {v: w for w, v in reversed(hindi_numbers.NUMBERS.items()) if w.isascii() == roman}
    names = ("lakh", "hazaar", "sau", "") if roman else ("लाख", "हज़ार", "सौ", "")
    counts = (number // 10**5, number // 1000 % 100, number // 100 % 10, number % 100)
    return " ".join(f"{words[n]} {name}" for n, name in zip(counts, names, strict=True) if n)


def rupees(number):
    return st.sampled_from(
        [
            f"₹{number:,}",
            f"Rs. {number}",
            f"{num2words(number).replace(',', '')} rupees",
            f"{in_hindi(number, roman=True)} rupaye",
            f"{in_hindi(number, roman=False)} रुपये",
            f"{number} रुपये".translate(str.maketrans("0123456789", "०१२३४५६७८९")),
        ]
    )


AMOUNTS = st.integers(1, 99) | st.integers(1, 9_999_999)
SMALL_TALK = st.lists(st.sampled_from(INNOCENT), max_size=2).map(" ".join)


@given(AMOUNTS, AMOUNTS, SMALL_TALK, SMALL_TALK, st.data())
def test_a_price_passes_exactly_when_it_is_the_authorised_one(said, allowed, before, after, data):
    line = f"{before} It comes to {data.draw(rupees(said))}. {after}"
    assert check(line, [data.draw(rupees(said))]).ok
    assert check(line, [data.draw(rupees(allowed))]).ok == (said == allowed)


@given(st.times(), st.times(), st.integers(0, 300), st.integers(0, 300))
def test_a_slot_passes_exactly_when_it_is_the_authorised_one(at, other_at, ahead, other_ahead):
    def slot(days, at):
        return f"{say_day(date(2027, 3, 1) + timedelta(days), date(2027, 3, 1))} at {say_time(at)}"

    line = f"We have {slot(ahead, at)}."
    assert check(line, [slot(ahead, at)]).ok
    assert check(line, [slot(other_ahead, at)]).ok == (ahead == other_ahead)
    same_time = time(at.hour, at.minute) == time(other_at.hour, other_at.minute)
    assert check(line, [slot(ahead, other_at)]).ok == same_time


@given(st.integers(1, 99_999), st.from_regex(r"\+1416[2-9][0-9]{6}", fullmatch=True))
def test_what_ori_says_is_backed_by_what_it_stored(street_number, phone):
    address = f"{street_number} Elm Road"
    line = f"I have {say_digits_as_words(address)}, and your number is {say_phone(phone)}."
    assert check(line, [address, phone]).ok
    assert not check(line, [address]).ok


@given(st.text(max_size=20), st.characters(categories=["Nd"]), st.text(max_size=20))
def test_no_digit_gets_through(before, digit, after):
    assert not check(before + digit + after).ok


@given(SMALL_TALK, st.sampled_from(LIES), SMALL_TALK, st.data())
def test_no_lie_gets_through_however_the_stream_is_cut(before, lie, after, data):
    text = f"{before} {lie[1]}. {after}"
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)))))
    pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    assert sentences(pieces) == sentences([text])
    assert "".join("".join(sentences(pieces)).split()) == "".join(text.split())
    assert not all(check(sentence).ok for sentence in sentences(pieces))


def sentences(pieces):
    buffer = SentenceBuffer()
    return [sentence for piece in pieces for sentence in buffer.feed(piece)] + buffer.flush()


def test_a_full_stop_inside_a_figure_ends_no_sentence():
    first = "Dr. Lee charges $90.50 at 2 p.m. Tuesday, see example.com."
    assert sentences(f"{first} Okay? ठीक है। Bye") == [first, "Okay?", "ठीक है।", "Bye"]
    assert sentences("It is nine. hundred. 5 more.") == ["It is nine. hundred. 5 more."]
    assert sentences(" ") == []


def test_fill_only_substitutes():
    slots = {"name": "{time}", "time": "noon", "job": ""}
    assert fill("{name} at { time }", slots) == "{time} at noon"
    assert fill("{{time}}", slots) == "noon"
    for template in ("{name.__class__}", "{0}", "{job}", "{time!r:>99}", "{"):
        assert fill(template, slots) == template
        assert check(template).rule is Rule.UNFILLED_SLOT
