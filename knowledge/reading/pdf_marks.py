"""A PDF draws a strike as a line and cents as small type, so its letters are put right first."""

from collections.abc import Iterable

from pdfminer.layout import LTChar, LTCurve, LTPage, LTTextLine

from knowledge.reading.money import with_cents

THICKEST_STRIKE = 2  # points
SMALL = 0.85


def as_seen(page: LTPage, lines: Iterable[LTTextLine]) -> None:
    strikes = [each for each in page if isinstance(each, LTCurve) and each.height < THICKEST_STRIKE]
    for line in lines:
        letters = [each for each in line if isinstance(each, LTChar)]
        # A table's rule passes between lines, or runs on beyond their ends.
        for strike in strikes:
            is_through = abs(strike.y0 - (line.y0 + line.y1) / 2) < line.height / 4
            if is_through and line.x0 - line.height < strike.x0 < strike.x1 < line.x1 + line.height:
                for letter in letters:
                    if strike.x0 < (letter.x0 + letter.x1) / 2 < strike.x1:
                        letter._text = " "
        for index in range(2, len(letters) - 1):
            before, first, second = letters[index - 1 : index + 2]
            if max(first.size, second.size) < SMALL * before.size and first.y0 > before.y0:
                written = "".join(each.get_text() for each in letters[:index])
                cents = first.get_text() + second.get_text()
                if with_cents(written, cents) == f"{written}.{cents}":
                    first._text = f".{first.get_text()}"
                    for each in (first, second):
                        each.set_bbox((each.x0, before.y0, each.x1, before.y1))
