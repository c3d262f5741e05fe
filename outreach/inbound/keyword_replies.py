"""The fixed answers to STOP, START and HELP, in the language they were asked in."""

from datetime import datetime

from ori.dialogue.readers.optout import Keyword, is_french
from outreach.compliance.consent import opt_out
from outreach.models import Message, Thread
from outreach.models.setup import setup_for
from outreach.sending.queueing import queue_text
from tenants.models import Tenant

# English, then French.
FAREWELL = (
    "{business}: you have opted out and will get no more texts. Reply START to opt back in.",
    "{business} : vous ne recevrez plus de textos. Répondez START pour vous réabonner.",
)
SERVICE = {
    Keyword.START: (
        "{business}: you can get our texts again. Reply HELP for help or STOP to opt out.",
        "{business} : nos textos sont rétablis. Répondez AIDE, ou ARRET pour vous désabonner.",
    ),
    Keyword.HELP: (
        "{business}: ask a question here, or ask for a person. Contact: {contact}. "
        "Message rates may apply. Reply STOP to opt out.",
        "{business} : posez votre question ici. Contact : {contact}. "
        "Des frais peuvent s'appliquer. Répondez ARRET pour vous désabonner.",
    ),
}


def acknowledge_opt_out(
    thread: Thread, *, key: str, said: str, now: datetime, quietly: bool = False, advice: str = ""
) -> None:
    """Only the opt-out that takes effect is acknowledged. Call it with the thread locked.

    This is the last text that may go, so it carries any `advice` for someone in danger.
    """
    tenant = thread.tenant
    thread.messages.filter(status=Message.Status.WAITING).update(status=Message.Status.RECEIVED)
    reason = f'They wrote: "{said[:150]}"'
    is_only_shown = not thread.may_change_customer
    is_new = is_only_shown or opt_out(tenant, thread.address, reason=reason, now=now)
    thread.refresh_from_db()
    if is_new and not quietly:
        body = FAREWELL[is_french(said)].format(business=tenant.name)
        queue_text(thread, kind=Message.Kind.FAREWELL, key=key, body=f"{advice} {body}", now=now)


def service_line(tenant: Tenant, word: Keyword, *, french: bool) -> str:
    contact = ", ".join(filter(None, [tenant.line, setup_for(tenant).website]))
    return SERVICE[word][french].format(business=tenant.name, contact=contact)
