"""A business's Twilio numbers: connecting them, checking them, and catching up on them.

Start at `wiring`.
"""
