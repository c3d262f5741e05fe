"""A call's dialogue, run against the database, whatever carries its audio.

Start at `turns.advance`. `reception` and `freight` host the two dialogues, and carry out their
effects.
"""
