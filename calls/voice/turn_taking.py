"""Whose turn it is to speak. No I/O, and no clock but the caller's audio.

Marks reach the worker in order with that audio, so "did the line end before they spoke?" has
one answer however far behind the worker is running."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from uuid import uuid4

from rapidfuzz.fuzz import ratio

from ori.dialogue.events import Keyed, Said, Silence, TakenOver, TimeUp
from ori.dialogue.outcomes import Next
from ori.dialogue.readers.consent import Consent, hear_consent, is_backchannel
from ori.language.spoken import say_digits_as_words

# Callers repeat a few of Ori's words to choose among them. Only an echo repeats this many.
MORE_THAN_A_CHOICE = 7
ALIKE = 80


def are_own_words(heard: str, line: str, *, line_echoes: bool) -> bool:
    """Every word must be the line's, in order: one that is not may be a "no" or a correction."""
    words, said = _words(heard), iter(_words(line))
    if len(words) < (1 if line_echoes else MORE_THAN_A_CHOICE):
        return False
    return all(any(_is_alike(word, each) for each in said) for word in words)


def _is_alike(one: str, other: str) -> bool:
    # "No" is one letter from "now", and "sixty" from "sixth".
    return one == other or (min(len(one), len(other)) > 5 and ratio(one, other) > ALIKE)


def _words(text: str) -> list[str]:
    return re.findall(r"[\w\u0900-\u0963]+", say_digits_as_words(text).lower())


# The voice detector reports a pause once it has lasted this long.
PAUSE_S = 0.2
LEAD_IN_S = 0.5
# Anything shorter might be a cough, so it cuts Ori off only once its words are known.
BARGE_IN_S = 1.0
# An "okay" this close to the end of a line is an early answer, and before that it is a nod.
EARLY_ANSWER_S = 1.5
SILENCE_S = 7.0
# Then Ori answers what it has, as a loud enough radio never pauses. The rest is the next turn.
LONGEST_UTTERANCE_S = 60.0
# The echo of a line is over this soon after the line is.
ECHO_S = 1.0
KEY_PAUSE_S = 3.0
MOST_KEYS = 20


class Progress(Enum):
    WAITING = auto()
    PLAYING = auto()
    PLAYED = auto()
    CUT = auto()
    LOST = auto()  # its mark never came back


@dataclass
class Line:
    """Something for Ori to say. A firm line is played whole, whatever the caller does."""

    text: str
    next: Next = Next.LISTEN
    firm: bool = False
    turn_id: int | None = None
    label: str = ""  # begins its mark, for the relay to read
    progress: Progress = Progress.WAITING
    mark: str = ""
    since: float = 0.0  # when progress last changed

    @property
    def longest_s(self) -> float:
        return 20 + len(self.text) / 10


@dataclass
class Utterance:
    """The caller's speech since their last turn, pauses and all."""

    began: float
    over: Line | None = None  # what Ori was saying when it began
    voiced_s: float = 0.0
    pauses: list[float] = field(default_factory=list)  # when each stretch of speech ended
    speaking: bool = True
    full: bool = False
    overran: bool = False  # there was more speech after it was full
    text: str | None = None  # None until all of it has been recognised
    patience_s: float = 0.0


@dataclass(frozen=True)
class Play:
    line: Line


@dataclass(frozen=True)
class Cut:
    line: Line


@dataclass(frozen=True)
class Tell:
    """Give the dialogue this event, and the floor its reply, before asking for another move."""

    event: Said | Keyed | Silence | TakenOver | TimeUp
    waiting_since: float | None = None


@dataclass(frozen=True)
class Finish:
    next: Next


Move = Play | Cut | Tell | Finish


class Floor:
    def __init__(self, is_backchannel: Callable[[str], bool] = is_backchannel) -> None:
        self._is_backchannel = is_backchannel
        self.now = 0.0
        self.line = Line("", progress=Progress.PLAYED)
        self.line_echoes = False
        self.utterance: Utterance | None = None
        self._previous = Utterance(0.0, pauses=[-PAUSE_S])
        self._keys = ""
        self._keyed_at = 0.0
        self._told_at = 0.0
        self._order: TakenOver | TimeUp | None = None
        self._may_follow_goodbye = True
        self._garbled = False
        self._stirring = False

    def listen(self, seconds: float, *, voiced: bool, stirring: bool = False) -> bool:
        """Take in more audio. True when the caller has paused, and wants recognising.

        A caller who is `stirring` may be about to count as voiced, so their turn is kept open.
        """
        self.now += seconds
        self._stirring = stirring
        if self.utterance is None and (voiced or self._previous.overran):
            self._begin_utterance()
        utterance = self.utterance
        if utterance and utterance.full:
            utterance.overran |= voiced
        if utterance is None or utterance.full or not (voiced or utterance.speaking):
            return False
        utterance.full = self.now - utterance.began >= LONGEST_UTTERANCE_S
        utterance.speaking = voiced and not utterance.full
        utterance.text = None
        if utterance.speaking:
            utterance.voiced_s += seconds
        else:
            utterance.pauses.append(self.now - PAUSE_S)
        return not utterance.speaking

    def recognised(self, text: str, *, patience_s: float) -> None:
        if self.utterance and not self.utterance.speaking:
            self.utterance.text = "" if self._is_echo(self.utterance, text) else text
            self.utterance.patience_s = patience_s

    def keyed(self, key: str) -> None:
        if len(self._keys) < MOST_KEYS:
            self._keys, self._keyed_at = self._keys + key, self.now

    def marked(self, mark: str) -> None:
        """A mark that `clear` sent back looks like any other, but its line is no longer playing."""
        if mark == self.line.mark and self.line.progress is Progress.PLAYING and not self._garbled:
            self._move_line(Progress.PLAYED)

    def garbled(self) -> None:
        """The voice broke off, so the line must be said again."""
        self._garbled = self.line.progress is Progress.PLAYING

    def order(self, event: TakenOver | TimeUp) -> None:
        self._order = event

    def reply(self, line: Line) -> None:
        self._told_at = self.now
        if line.text:
            line.firm |= line.next is not Next.LISTEN
            self.line = line
        elif line.next is not Next.LISTEN:
            self.line = Line("", line.next, progress=Progress.PLAYED, since=self.now)

    def last_words(self) -> Said | None:
        """What a caller who has hung up said that the dialogue has not been told."""
        utterance = self.utterance
        if utterance is None or not utterance.text or self._is_backchannel(utterance.text):
            return None
        if utterance.speaking:  # They hung up before the voice detector could report their pause.
            utterance.speaking = False
            utterance.pauses.append(self.now - PAUSE_S)
        if self._is_echo(utterance, utterance.text):
            return None
        return Said(utterance.text, heard_to_end=self._answers_whole_line(utterance))

    def next_move(self) -> Move | None:
        if self.utterance and self._is_no_turn(self.utterance):
            self._take_utterance()
        if self.utterance is None and self._previous.overran:
            return None  # The next of the audio begins an utterance with the rest.
        match self.line.progress:
            case Progress.WAITING:
                return self._before_line()
            case Progress.PLAYING:
                return self._during_line()
            case _:
                return self._after_line()

    def _begin_utterance(self) -> None:
        heard_until = self._previous.pauses[-1] + PAUSE_S
        lead_in = heard_until if self._previous.overran else self.now - LEAD_IN_S
        over = self.line if self.line.progress is Progress.PLAYING else None
        self.utterance = Utterance(max(heard_until, lead_in), over)

    def _is_echo(self, utterance: Utterance, text: str) -> bool:
        if (line := utterance.over) is None:
            return False
        until = self.now if utterance.speaking else utterance.pauses[-1]
        if line.progress is not Progress.PLAYING and until > line.since + ECHO_S:
            return False
        return are_own_words(text, line.text, line_echoes=self.line_echoes)

    def _before_line(self) -> Move | None:
        if self.line.firm:
            return self._play()
        if self._order or self._keys or self._has_words():
            return self._cut()
        return None if self.utterance and self.utterance.text is None else self._play()

    def _during_line(self) -> Move | None:
        if self.now - self.line.since > self.line.longest_s:
            self._move_line(Progress.LOST)
            return self._after_line()
        if self._garbled:
            self._garbled = False
            self._move_line(Progress.WAITING)
            return Cut(self.line)
        talking = self.utterance is not None and self.utterance.voiced_s >= BARGE_IN_S
        wanted = self._order or self._keys or self._has_words() or talking
        return self._cut() if wanted and not self.line.firm else None

    def _after_line(self) -> Move | None:
        line = self.line
        if line.next is Next.TRANSFER:
            return Finish(line.next)
        if line.next is Next.HANG_UP:
            return self._after_goodbye()
        if self._order:
            order, self._order = self._order, None
            return Tell(order)
        if self._keys:
            return self._keys_if_finished()
        if self.utterance:
            return self._words_if_finished(self.utterance)
        if line.progress is Progress.CUT:
            # What cut it off came to nothing. A noisy line does not get to do that twice.
            line.firm = True
            return self._play()
        return Tell(Silence()) if self.now - max(line.since, self._told_at) >= SILENCE_S else None

    def _after_goodbye(self) -> Move | None:
        """The caller gets one last word, which may be "and I can smell gas"."""
        if not (self.utterance and self._may_follow_goodbye):
            return Finish(Next.HANG_UP)
        move = self._words_if_finished(self.utterance)
        self._may_follow_goodbye = move is None
        return move

    def _keys_if_finished(self) -> Move | None:
        digits, entered, rest = self._keys.partition("#")
        if not entered and self.now - self._keyed_at < KEY_PAUSE_S:
            return None
        self._keys = rest
        return Tell(Keyed(digits), self._keyed_at) if digits else None

    def _words_if_finished(self, utterance: Utterance) -> Move | None:
        if utterance.text is None:
            return None
        may_go_on = self._stirring or self.now - utterance.pauses[-1] < utterance.patience_s
        if may_go_on and not utterance.full:
            return None
        self._take_utterance()
        said = Said(utterance.text, heard_to_end=self._answers_whole_line(utterance))
        return Tell(said, utterance.pauses[-1])

    def _answers_whole_line(self, utterance: Utterance) -> bool:
        """Judged at the first pause, or a cough after the line would vouch for a yes during it."""
        if self.line.progress is not Progress.PLAYED or not utterance.pauses:
            return False
        return self.line.since <= utterance.pauses[0] and not utterance.speaking

    def _is_no_turn(self, utterance: Utterance) -> bool:
        if not utterance.text:
            return utterance.text is not None
        if self._is_backchannel(utterance.text):
            return not self._answers_whole_line(utterance)
        if not _is_nod(utterance.text) or self.line.progress in (Progress.WAITING, Progress.CUT):
            return False
        talked_until = self.now if self.line.progress is Progress.PLAYING else self.line.since
        return talked_until - utterance.pauses[-1] > EARLY_ANSWER_S

    def _has_words(self) -> bool:
        return bool(self.utterance and self.utterance.text and not _is_nod(self.utterance.text))

    def _take_utterance(self) -> None:
        self._previous, self.utterance = self.utterance or self._previous, None

    def _play(self) -> Play:
        self.line.mark = self.line.label + uuid4().hex
        self._move_line(Progress.PLAYING)
        return Play(self.line)

    def _cut(self) -> Cut:
        self._move_line(Progress.CUT)
        return Cut(self.line)

    def _move_line(self, progress: Progress) -> None:
        self.line.progress, self.line.since = progress, self.now


def _is_nod(text: str) -> bool:
    return len(text.split()) <= 3 and hear_consent(text) is Consent.YES
