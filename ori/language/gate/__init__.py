"""The gate between any model and any person: a line passes only if code can vouch for it."""

from ori.language.gate.additions import says_more
from ori.language.gate.markup import fill
from ori.language.gate.rules import Rule, Verdict, check
from ori.language.gate.sentences import SentenceBuffer

__all__ = ["Rule", "SentenceBuffer", "Verdict", "check", "fill", "says_more"]
