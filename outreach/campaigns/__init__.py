"""Sales texts to prospects: finding them, drafting, approval, pacing and replies.

`pitches` takes a prospect as far as approval, `pacing` releases the texts, and `agent` answers.
"""
