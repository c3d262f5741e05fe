"""How a paper's claims bear on each other, and what has been said against them."""

from referee.arguments.objections import Objection, find_objections
from referee.arguments.reconstruction import reconstruct
from referee.arguments.steps import Argument
from referee.arguments.theses import theses

__all__ = ["Argument", "Objection", "find_objections", "reconstruct", "theses"]
