"""Speech to text and text to speech.

`recogniser` and `voices` are local, and `hosted` has the outside services.
"""
