"""The one way out for a text or an email. `queueing` saves a text, and `send` sends it."""
