"""The receptionist's dialogue: (state, what happened) -> (state, effects), with no I/O."""
