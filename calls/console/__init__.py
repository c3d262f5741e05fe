"""What calls add to the console. Importing a module here registers its share."""

from calls.console import charts, entries, trials, waiting
from calls.embed import console as widget
from calls.numbers import pages as phone_line

__all__ = ["charts", "entries", "phone_line", "trials", "waiting", "widget"]
