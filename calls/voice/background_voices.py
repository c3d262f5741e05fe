"""Tells the caller from other voices in their room, which are further from the phone."""

from collections import deque
from statistics import median

import numpy as np
from scipy.ndimage import binary_dilation, binary_opening, label

from calls.speech.codec import to_pcm16, to_samples
from calls.voice.levels import levels_db, of_voice, windows_of

USUAL_CALLER_DB = -17.0
# A voice this far below the caller's does not begin a turn.
FAINT_DB = 15.0
# Nor does one this far below, if it goes on while Ori talks, as a television does and people don't.
CHATTER_DB = 9.0
ABOVE_CHATTER_DB = (4.0, 10.0)
# The chatter's loudest syllable may pass for the caller's softest. So their words must be loud for
# this many windows, or else reach their own level or this far above the chatter's.
SUSTAINED, OVER_ITS_PEAKS_DB = 8, 15.0
WATCHED, ENOUGH, TOO_FEW = 125, 50, 15  # windows of Ori's talk, and of another voice during it
SYLLABLE = 3  # windows
# Words begin and end softly, so this many windows round a loud one are the caller's too.
MARGIN = 6
# The caller's turn, once begun, lets their voice drop for as long as they do not stop for this.
BREAK = 45


class Room:
    def __init__(self) -> None:
        self.ori_is_talking = False
        self._answers_db = deque[float](maxlen=5)
        self._over_ori = deque[float | None](maxlen=WATCHED)
        self._chatter_db: float | None = None
        self._loud_for = 0
        self._since_loud = self._since_voice = BREAK

    def is_caller(self, window: bytes, *, voiced: bool) -> bool:
        """Takes every window of the call, in order."""
        level = float(levels_db(to_samples(window)[np.newaxis])[0])
        self._watch(level if voiced else None)
        loud = voiced and level >= self._least_db
        self._loud_for = self._loud_for + 1 if loud else 0
        goes_on = loud and self._since_loud <= MARGIN
        self._since_loud = 0 if goes_on or self._loud_for >= SYLLABLE else self._since_loud + 1
        if voiced and self._chatter_db is None and self._since_loud < BREAK:
            self._since_loud = 0
        return voiced and (loud or self._since_loud <= MARGIN)

    def without_chatter(self, pcm16: bytes, rate: int) -> bytes:
        """Silent except where the caller speaks, and empty if they never do."""
        if self._chatter_db is None:
            return pcm16
        windows = windows_of(pcm16, rate)
        levels = levels_db(windows)
        loud = binary_opening(levels >= self._least_db, np.ones(SYLLABLE, bool))
        stretches, _ = label(binary_dilation(loud, np.ones(2 * MARGIN + 1, bool)))
        peak_db = min(self._chatter_db + OVER_ITS_PEAKS_DB, self._caller_db)
        sustained = np.flatnonzero(np.bincount(stretches[loud]) >= SUSTAINED)
        near = np.isin(stretches, [*sustained, *stretches[loud & (levels >= peak_db)]])
        return to_pcm16((windows * near[:, np.newaxis]).ravel()) if near.any() else b""

    def was_chatter(self, level_db: float) -> bool:
        """Of words recognised early in the greeting, before there was enough of it to tell."""
        if self._chatter_db is None or self._answers_db:
            return False
        return level_db < self._least_db

    def caller_answered(self, level_db: float) -> None:
        self._answers_db.append(level_db)

    def caller_went_unheard(self) -> None:
        """They may have put the phone down on the table, and be the faint voice now."""
        self._answers_db.clear()

    def _watch(self, level: float | None) -> None:
        self._since_voice = self._since_voice + 1 if level is None else 0
        if self._since_voice >= BREAK and not self._answers_db:
            # It has stopped to listen, so it may be a soft-spoken caller who ignored the greeting.
            self._over_ori.clear()
            self._chatter_db = None
        if not self.ori_is_talking:
            return
        self._over_ori.append(level)
        voiced = [each for each in self._over_ori if each is not None]
        if len(voiced) < TOO_FEW:
            self._chatter_db = None
        elif len(voiced) >= ENOUGH and (heard := of_voice(voiced)) < self._caller_db - CHATTER_DB:
            self._chatter_db = heard

    @property
    def _caller_db(self) -> float:
        return median(self._answers_db or [USUAL_CALLER_DB])

    @property
    def _least_db(self) -> float:
        if self._chatter_db is None:
            return self._caller_db - FAINT_DB if self._answers_db else -np.inf
        least, most = ABOVE_CHATTER_DB
        return self._chatter_db + min(most, max(least, (self._caller_db - self._chatter_db) / 2))
