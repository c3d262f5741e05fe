"""Where Celery and Django Q look for this app's tasks."""

from calls.evaluation.background import compare_models, play_test_run
from calls.numbers.missed import fetch_missed
from calls.speech.hindi_setup import fetch_hindi_speech
from calls.telephony.dialling import dial_transporters
from calls.telephony.outbound import end_hung_up_call
from calls.telephony.voicemail import fetch_voicemail
from calls.voice.tasks import hear_taped_answer, run_call

__all__ = [
    "compare_models",
    "dial_transporters",
    "end_hung_up_call",
    "fetch_hindi_speech",
    "fetch_missed",
    "fetch_voicemail",
    "hear_taped_answer",
    "play_test_run",
    "run_call",
]
