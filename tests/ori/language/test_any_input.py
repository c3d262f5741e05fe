"""No sequence of the words these parsers know makes one of them raise."""

from datetime import UTC, date, datetime, time

from hypothesis import given, settings
from hypothesis import strategies as st

from ori.dialogue.readers.consent import hear_consent
from ori.dialogue.readers.urgency import hear_concern
from ori.language.gate import check
from ori.language.numbers import digitise
from ori.language.phones import find_phone
from ori.language.when import hear_when

WORDS = """not no yes or and to from between until after before at on the this next in of a
    half past quarter minutes days week month weekend tomorrow tonight monday fridays
    may february morning pm noon midnight one two twenty hundred oh double first 0 5 12
    30 99 230 31st 2:30 99:99 3/5 0/0 2027-02-30 , . - $ + sorry move point sawa do sau
    बजे dollars street unit ² 1.5 4165550142"""
SOUP = st.lists(st.sampled_from([*WORDS.split(), "9" * 5000]), max_size=10).map(" ".join)


@settings(max_examples=500)
@given(SOUP | st.text(), st.dates(date(2024, 1, 1), date(2040, 1, 1)), st.booleans())
def test_word_soup(text, today, asked):
    when = hear_when(text, datetime.combine(today, time(9), UTC), asked=asked)
    assert when.date is None or (when.date >= today and when.date not in when.not_days)
    assert when.time not in when.not_times
    assert hear_consent(f"{text}. That is wrong") != "yes"
    assert hear_concern(f"{text}. I smell gas").urgency == "danger"
    assert not check(f"{text}. It is $7777.").ok
    assert digitise(digitise(text)).count(",") == text.count(",")
    mention = find_phone(text)
    assert mention is None or len(mention.digits) >= 6
