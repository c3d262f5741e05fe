"""Whether a text may be sent: opt-outs, consent and quiet hours. Start at `rules`."""
