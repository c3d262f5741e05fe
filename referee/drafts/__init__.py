"""A paper, in whichever format it was written, as plain text."""

from referee.drafts.draft import MAX_BYTES, MAX_MB, MAX_WORDS, Draft, UnusableDraft
from referee.drafts.reading import SUFFIXES, pasted_draft, read_draft

__all__ = [
    "MAX_BYTES",
    "MAX_MB",
    "MAX_WORDS",
    "SUFFIXES",
    "Draft",
    "UnusableDraft",
    "pasted_draft",
    "read_draft",
]
