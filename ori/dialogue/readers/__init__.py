"""Readers turn words into commands. Start at `reading.read`.

Parsers read values (`values`, `times`, `pieces`), a `classifier` fitted from `../examples` reads
meaning (`urgency`, `starts`, `jobs`, `remarks`), and a `chat` model may read what is left.
"""
