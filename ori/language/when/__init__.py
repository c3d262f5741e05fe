"""When a caller wants a visit.

`text` tidies the sentence, `days` and `clock` read what it names, `wishes` and `stance` decide
what is wanted or ruled out, and `reading` adds those up.
"""

from ori.language.when.reading import When, hear_when

__all__ = ["When", "hear_when"]
