"""Hindi and Hinglish as they are spoken about freight."""

from ori.language.hinglish.rates import hear_rate
from ori.language.hinglish.signs import is_nod
from ori.language.hinglish.spoken import pronounce, say_rupees
from ori.language.hinglish.words import normalise

__all__ = ["hear_rate", "is_nod", "normalise", "pronounce", "say_rupees"]
