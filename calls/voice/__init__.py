"""The voice worker: a Pipecat pipeline for each call, from audio to words and back.

Start at `session`. `turn_taking` decides who speaks, and `worker` holds what calls share.
"""
