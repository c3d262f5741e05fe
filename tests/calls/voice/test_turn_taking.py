import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calls.voice.turn_taking import (
    LONGEST_UTTERANCE_S,
    PAUSE_S,
    Cut,
    Finish,
    Floor,
    Line,
    Play,
    Tell,
)
from ori.dialogue.events import Keyed, Said, Silence, TakenOver, TimeUp
from ori.dialogue.outcomes import Next

STEP_S = 0.05


class Table:
    """A floor with an attendant's manners: it makes every move that is due, and notes it."""

    def __init__(self, text="Shall I book that?", **line):
        self.floor, self.moves = Floor(), []
        self.reply(text, **line)

    def reply(self, text, **line):
        self.floor.reply(Line(text, **line))
        self.settle()

    def settle(self):
        while not self.made(Finish) and (move := self.floor.next_move()):
            self.moves.append(move)
            if isinstance(move, Tell):
                self.floor.reply(Line(""))

    def wait(self, seconds, voiced=False):
        for _ in range(round(seconds / STEP_S)):
            self.floor.listen(STEP_S, voiced=voiced)
            self.settle()

    def sound(self, seconds=0.4):
        self.wait(seconds + PAUSE_S, voiced=True)
        self.floor.listen(0, voiced=False)

    def recognise(self, text, patience_s=0.0):
        self.floor.recognised(text, patience_s=patience_s)
        self.settle()

    def say(self, text, seconds=0.4, patience_s=0.0):
        self.sound(seconds)
        self.recognise(text, patience_s)

    def mark(self):
        self.floor.marked(self.floor.line.mark)
        self.settle()

    def made(self, kind):
        return [move for move in self.moves if isinstance(move, kind)]

    @property
    def told(self):
        return [move.event for move in self.made(Tell)]


@pytest.fixture
def playing():
    return Table()


@pytest.fixture
def listening(playing):
    playing.wait(2)
    playing.mark()
    return playing


def test_a_yes_after_the_mark_was_heard_to_the_end(listening):
    listening.say("Yes")
    assert listening.told == [Said("Yes", heard_to_end=True)]


def test_a_turn_stays_open_while_the_caller_seems_to_be_starting_again(listening):
    listening.say("Yes", patience_s=0.6)
    listening.floor.listen(0.4, voiced=False, stirring=True)
    listening.settle()
    assert not listening.told
    listening.say("Yes, but not Monday")
    assert listening.told == [Said("Yes, but not Monday")]


def test_an_answer_may_begin_over_the_last_word(playing):
    playing.wait(0.2, voiced=True)
    playing.mark()
    playing.say("Yes", 0.2)
    assert playing.told == [Said("Yes", heard_to_end=True)]
    assert not playing.made(Cut)


def test_the_mark_that_clear_returns_is_not_a_played_line(playing):
    playing.wait(1.2, voiced=True)
    assert playing.made(Cut)
    playing.mark()
    playing.say("Yes that is all fine")
    assert playing.told == [Said("Yes that is all fine", heard_to_end=False)]


def test_slow_recognition_does_not_turn_an_early_yes_into_a_timely_one(playing):
    playing.sound()
    playing.wait(1)
    playing.mark()
    playing.wait(3)
    playing.recognise("Yes")
    assert playing.told == [Said("Yes", heard_to_end=False)]


def test_a_cough_after_the_line_does_not_vouch_for_a_yes_during_it(playing):
    playing.sound()
    playing.mark()
    playing.say("Yes")
    assert playing.told == [Said("Yes", heard_to_end=False)]


@pytest.mark.parametrize("noise", ["", "Mm-hm.", "[coughs]", "Uh-huh", "Okay.", "Yeah"])
def test_a_cough_or_a_nod_neither_stops_ori_nor_answers(playing, noise):
    playing.say(noise)
    playing.wait(3)
    playing.mark()
    playing.wait(3)
    assert not playing.made(Cut)
    assert not playing.told


def test_a_short_objection_stops_ori_once_it_is_recognised(playing):
    playing.sound()
    assert not playing.made(Cut)
    playing.recognise("No, wait")
    assert playing.made(Cut)
    assert playing.told == [Said("No, wait", heard_to_end=False)]


def test_a_line_cut_by_noise_is_said_again_and_not_cut_twice(playing):
    playing.say("", seconds=2)
    stale = playing.made(Play)[0]
    playing.say("", seconds=2)
    assert [type(move) for move in playing.moves] == [Play, Cut, Play]
    assert stale.line is playing.floor.line


def test_a_pause_within_the_patience_keeps_the_turn(listening):
    listening.say("four one six", patience_s=2.5)
    listening.wait(1.8)
    listening.say("four one six five five five oh one four two", 2)
    assert listening.told == [Said("four one six five five five oh one four two")]


def test_patience_runs_out(listening):
    listening.say("four one six", patience_s=2.5)
    listening.wait(2.5)
    assert listening.told == [Said("four one six")]


def test_words_said_while_the_reply_was_computed_come_before_it(listening):
    listening.floor.listen(0.5, voiced=True)
    listening.reply("Which town?")
    listening.say("in Toronto")
    assert [type(move) for move in listening.moves[1:3]] == [Cut, Tell]
    assert listening.told == [Said("in Toronto", heard_to_end=False)]


def test_noise_only_delays_a_reply(listening):
    listening.floor.listen(0.5, voiced=True)
    listening.reply("Which town?")
    listening.say("")
    assert listening.made(Play)[-1].line.text == "Which town?"


def test_a_firm_line_plays_whole_and_the_words_over_it_follow():
    table = Table("You're booked.", firm=True)
    table.say("but it's unit four", 2)
    assert not table.made(Cut) and not table.told
    table.mark()
    assert table.told == [Said("but it's unit four", heard_to_end=False)]


def test_silence_is_counted_from_the_end_of_the_line(playing):
    playing.wait(10)
    playing.mark()
    playing.wait(6.5)
    assert not playing.told
    playing.wait(1)
    assert playing.told == [Silence()]


def test_the_call_ends_at_the_goodbyes_mark_and_no_sooner():
    table = Table("Goodbye.", next=Next.HANG_UP)
    table.wait(5)
    assert not table.made(Finish)
    table.mark()
    assert table.made(Finish) == [Finish(Next.HANG_UP)]


def test_a_lost_mark_neither_holds_the_call_open_nor_counts_as_heard():
    goodbye, question = Table("Goodbye.", next=Next.HANG_UP), Table()
    goodbye.wait(30)
    question.wait(25)
    question.say("Yes")
    assert goodbye.made(Finish)
    assert question.told == [Said("Yes", heard_to_end=False)]


def test_words_over_the_goodbye_reach_the_dialogue_once():
    table = Table("Goodbye.", next=Next.HANG_UP)
    table.say("oh and I smell gas", 2)
    table.mark()
    assert table.told == [Said("oh and I smell gas", heard_to_end=False)]
    assert table.made(Finish)


def test_endless_noise_still_ends_a_turn_and_loses_no_audio(listening):
    listening.wait(LONGEST_UTTERANCE_S + 1, voiced=True)
    first = listening.floor.utterance
    listening.recognise("and on and on", patience_s=2.5)
    listening.wait(1, voiced=True)
    assert listening.told == [Said("and on and on")]
    assert listening.floor.utterance.began == pytest.approx(first.pauses[-1] + PAUSE_S)


def test_words_that_end_while_a_full_turn_is_recognised_are_the_next_turn(listening):
    listening.wait(LONGEST_UTTERANCE_S + 1, voiced=True)
    listening.wait(2)
    listening.recognise("and on and on")
    listening.reply("Can I have your name?")
    listening.wait(0.1)
    listening.recognise("and I can smell gas")
    assert [said.text for said in listening.told] == ["and on and on", "and I can smell gas"]


def test_a_long_story_is_one_turn(listening):
    listening.say("A long story, and I can smell gas", 45)
    assert listening.told == [Said("A long story, and I can smell gas")]


OFFER = "I have Monday at nine, or Tuesday at two. Which suits you now?"


@pytest.mark.parametrize(
    ("heard", "line_echoes", "stops"),
    [
        ("Monday at 9", True, False),
        ("I have Monday at 9 or Tuesday at 2.", False, False),
        ("Monday at 9", False, True),
        ("Tuesday at nine", True, True),
        ("No", True, True),
        ("I have Monday at nine or Tuesday at two gas", True, True),
    ],
)
def test_oris_own_words_do_not_stop_it_and_any_other_word_does(heard, line_echoes, stops):
    table = Table(OFFER)
    table.floor.line_echoes = line_echoes
    table.say(heard)
    assert bool(table.made(Cut)) is bool(table.told) is stops


def test_the_echo_of_a_lines_end_is_no_answer_but_the_same_words_after_it_are():
    table = Table("Is that correct?")
    table.floor.line_echoes = True
    table.wait(0.2, voiced=True)
    table.mark()
    table.say("Correct")
    assert not table.told
    table.say("Correct")
    assert table.told == [Said("Correct")]


@pytest.mark.parametrize(("keys", "pause"), [("4165550142#", 0.1), ("4165550142", 3.1)])
def test_keys_stop_ori_and_are_gathered_until_hash_or_a_pause(playing, keys, pause):
    for key in keys:
        playing.wait(1)
        playing.floor.keyed(key)
    playing.wait(pause)
    assert playing.made(Cut)
    assert playing.told == [Keyed("4165550142")]


@pytest.mark.parametrize("order", [TimeUp(), TakenOver()])
def test_an_order_does_not_wait_for_either_speaker(playing, order):
    playing.wait(0.3, voiced=True)
    playing.floor.order(order)
    playing.settle()
    assert playing.told == [order]


def test_a_line_whose_voice_broke_off_is_said_again_under_a_new_mark(playing):
    broken = playing.floor.line.mark
    playing.floor.garbled()
    playing.floor.marked(broken)
    playing.settle()
    playing.floor.marked(broken)
    playing.say("Yes please book it then")
    assert [type(move) for move in playing.moves[:3]] == [Play, Cut, Play]
    assert playing.told == [Said("Yes please book it then", heard_to_end=False)]


def test_hanging_up_ends_a_yes_as_a_pause_does(listening):
    listening.wait(0.5, voiced=True)
    listening.floor.utterance.text = "Yes"
    assert listening.floor.last_words() == Said("Yes", heard_to_end=True)


@pytest.mark.parametrize("mark_returns", [False, True])
def test_a_yes_and_a_hang_up_before_the_line_ends_does_not_count(playing, mark_returns):
    playing.wait(0.5, voiced=True)
    if mark_returns:
        playing.mark()
    playing.floor.utterance.text = "Yes"
    assert playing.floor.last_words() == Said("Yes", heard_to_end=False)


STEPS = st.one_of(
    st.tuples(st.just("wait"), st.sampled_from([0.1, 1, 4, 30])),
    st.tuples(st.just("voice"), st.sampled_from([0.3, 1.5])),
    st.tuples(st.just("recognise"), st.sampled_from(["", "Mm-hm", "Yes", "Yes please book it in"])),
    st.tuples(st.sampled_from(["reach_mark", "deliver_mark", "key"]), st.none()),
)


@settings(max_examples=500)
@given(st.lists(STEPS, min_size=5, max_size=40))
def test_heard_to_end_is_true_only_of_a_line_the_carrier_really_finished_first(steps):
    """The carrier is modelled apart from the floor, with marks that are late or sent by `clear`."""
    floor, buffered, in_flight = Floor(), None, []
    finished_at, spoke_until = None, 0.0
    floor.reply(Line("Shall I book that?"))
    for step, value in steps:
        if step in ("wait", "voice"):
            floor.listen(0, voiced=step == "voice")
            floor.listen(value, voiced=step == "voice")
            if step == "voice":
                spoke_until = floor.now - PAUSE_S
        elif step == "recognise":
            floor.recognised(value, patience_s=0)
        elif step == "key":
            floor.keyed("#")
        elif step == "reach_mark" and buffered:
            in_flight.append(buffered)
            buffered, finished_at = None, floor.now
        elif step == "deliver_mark" and in_flight:
            floor.marked(in_flight.pop(0))
        while move := floor.next_move():
            match move:
                case Play(line):
                    buffered, finished_at = line.mark, None
                case Cut() if buffered:
                    in_flight.append(buffered)
                    buffered = None
                case Tell(event):
                    if isinstance(event, Said) and event.heard_to_end:
                        assert finished_at is not None and finished_at <= spoke_until
                    floor.reply(Line("Shall I book that?"))
                    finished_at = None
