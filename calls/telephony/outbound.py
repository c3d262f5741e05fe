"""What follows a carrier's news of a call that Ori placed."""

from django.db import transaction

from calls.loads.outcomes import Unreached
from calls.models import Call
from calls.tasks import dial_transporters, end_hung_up_call
from calls.voice.watchdog import end_call

UNREACHED = {"no-answer": Unreached.NO_ANSWER, "busy": Unreached.BUSY}
# The worker ends a call itself, once it has taken in what was said as they hung up.
LAST_WORDS_S = 15


def note_finished(call: Call, status: str) -> None:
    """Safe to repeat. The line it frees goes to the next transporter who is due."""
    if call.state:
        end_after_last_words(call)
    elif not call.ended_at:
        call.disposition = UNREACHED.get(status, Unreached.FAILED)
        call.save(update_fields=["disposition"])
        end_call(call)
    transaction.on_commit(lambda: dial_transporters.delay(call.tenant_id), robust=True)


def end_after_last_words(call: Call) -> None:
    if not call.ended_at:
        ids = (call.tenant_id, str(call.pk))
        transaction.on_commit(
            lambda: end_hung_up_call.apply_async(ids, countdown=LAST_WORDS_S), robust=True
        )
