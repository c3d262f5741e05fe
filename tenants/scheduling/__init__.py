"""The diary: open times, and booking, moving and cancelling.

Start at `booking`, whose verbs the console, the API and the dialogue all use. `slots` is the
arithmetic, `availability` says who is free, and `calendars` speaks to outside ones.
"""
