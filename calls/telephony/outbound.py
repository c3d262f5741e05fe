"""What follows a carrier's news of a call that Ori placed."""

from celery import shared_task
from django.db import transaction

from calls.conversation.turns import honour_yes
from calls.models import Call
from calls.negotiation.outcomes import Unreached
from calls.telephony.dialling import dial_transporters
from calls.voice.watchdog import end_call
from tenants.scope import tenant_scope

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


@shared_task(name="calls.tasks.end_hung_up_call")
def end_hung_up_call(tenant_id: int, call_id: str) -> None:
    with tenant_scope(tenant_id):
        call = Call.objects.get(pk=call_id)
        honour_yes(call)
        end_call(call)
