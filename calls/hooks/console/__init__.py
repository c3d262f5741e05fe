"""What calls add to the console. Importing a module here registers its share."""

from calls.hooks.console import charts, entries, waiting
from calls.numbers import pages as phone_line

__all__ = ["charts", "entries", "phone_line", "waiting"]
