"""Cited answers from the collections that a widget makes public, and from no others."""

from calls.models import Visit, Widget
from calls.widget.budget import MeteredChat
from calls.widget.traces import Citation, Maker, Search, Shown, Trace
from knowledge.answering.ask import answer
from knowledge.answering.customers.teaching import TAUGHT, note_unanswered
from knowledge.answering.followups import TURNS
from knowledge.answering.records import Reply, retrieved_for
from knowledge.models import Collection
from knowledge.retrieval.postings import words

OFFER = "I can book a visit, or pass a message to the team."


def look_up(visit: Visit, question: str, *, is_last_try: bool = False) -> tuple[str, Trace]:
    """The answer, which is empty if the documents hold none, and how it was looked for.

    On the last try, which no receptionist follows, it says why there is none if it can.
    """
    collections = _public_collections(visit.widget)
    if not collections:
        if is_last_try:
            _note(visit, question)
        return "", Trace(maker=Maker.SCRIPT)
    earlier = visit.exchanges.filter(trace__maker=Maker.DOCUMENTS).order_by("-id")[:TURNS]
    searches = [Trace(**each.trace).search for each in reversed(earlier)]
    history = [search.memory for search in searches if search]
    chat = MeteredChat(visit.widget)
    result = answer(
        collections,
        question,
        history=history,
        chat=chat if chat.endpoints else None,
        for_customer=True,
    )
    for finding in result.findings:
        if finding.is_near or (not finding.evidence and (is_last_try or not result.refused)):
            _note(visit, finding.question)
    reply = Reply.of(result)
    quotes = sum(line.is_quote for line in reply.statements)
    cited = {each.passage.collection_id for each in result.citations}
    search = Search(
        collections=[each.name for each in collections if each.pk in cited or not cited],
        question=reply.question,
        rewritten=words(reply.question) != words(question),
        weighed=len({each.passage_id for each in retrieved_for(result)}),
        confidence=reply.confidence,
        quotes=quotes,
        citations=[Citation.of(source) for source in reply.citations],
        sent_out=any(each.embedding_service_id for each in collections),
        memory=reply.exchange,
    )
    shown = [Shown.MESSAGE, Shown.EARLIER] if history else [Shown.MESSAGE]
    why_not = f"{result.refusal} {OFFER}" if result.refusal and is_last_try else ""
    return why_not if reply.refused else reply.answer, Trace(
        maker=Maker.DOCUMENTS,
        search=search,
        model_saw=shown if chat.was_asked else [],
        model_sentences=len(reply.statements) - quotes,
        model_refusals=len(reply.dropped),
    )


def _note(visit: Visit, question: str) -> None:
    if not visit.is_preview:
        note_unanswered(visit, question)


def _public_collections(widget: Widget) -> list[Collection]:
    taught = Collection.objects.filter(tenant=widget.tenant_id, slug=TAUGHT, for_customers=True)
    return list(dict.fromkeys(filter(None, [*widget.collections.all(), *taught, widget.privacy])))
