"""The Django project, and everything that needs no business's records.

`dialogue` is the conversation, and the best place to start reading. `language` and `booking` are
the parsers and the offers that it uses. The rest is what every app stands on.
"""
