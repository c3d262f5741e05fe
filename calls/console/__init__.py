"""What calls add to the console. Importing a module here registers its share."""

from calls.console import charts, entries, trials, waiting
from calls.embed import console as widget

__all__ = ["charts", "entries", "trials", "waiting", "widget"]
