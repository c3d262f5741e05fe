"""Parsers for values, and the way that Ori says them. Pure.

Each kind of value has a module or a package, such as `phones`, `when` or `places`. `spoken` goes
the other way. `gate` checks a model's wording. Meaning is learned, in `ori.dialogue`.
"""
