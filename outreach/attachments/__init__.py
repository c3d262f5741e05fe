"""Photos, voice notes, pins and other files that come with a text."""
