"""A customer's answer as the findings of a cited one, for the widget, the chat page and the API."""

from collections.abc import Callable
from dataclasses import replace

from knowledge.answering.customers.concepts import asks_a_price
from knowledge.answering.customers.replies import Told, has_price_list, tell
from knowledge.answering.evidence import Collections, Evidence, Finding
from knowledge.reading.money import AMOUNT
from ori.dialogue.findings import Certainty

NOT_LISTED = "There is no price listed for that."
CLOSEST = "The closest is “{item}”. Ask for it by name to get its price."

Search = Callable[[Collections, str], list[Finding]]


def findings_for(
    within: Collections, question: str, search: Search, *, for_customer: bool
) -> list[Finding]:
    """A business's own documents are tried as for a caller. `search` has whatever they leave."""
    theirs = [each for each in within if each.for_customers or has_price_list([each])]
    if not theirs:
        return search(within, question)
    told = tell(theirs, question)
    # A library with a table of prices in it is still a library.
    is_business = told.parts and (_is_for_customers(told, within) or _is_an_entry(told))
    if told.found.is_sure and is_business:
        return [_finding(question, told)]
    rest = [x for x in within if not (for_customer and x.for_customers)]
    found = search(rest, question) if rest else []
    if asks_a_price(question):
        found = [_without_prices(each, theirs) for each in found]
    if any(each.evidence for each in found):
        return found
    if told.found.certainty is Certainty.NEAR and is_business:
        return [_finding(question, told)]
    refusal = {
        Certainty.UNLISTED: NOT_LISTED,
        Certainty.TO_CHECK: f"{NOT_LISTED} {CLOSEST.format(item=told.found.item)}",
    }.get(told.found.certainty, "")
    return [Finding(question, _weighed(told), refusal=refusal)]


def _is_for_customers(told: Told, within: Collections) -> bool:
    return any(x.for_customers and x.pk == told.parts[0][0].passage.collection_id for x in within)


def _is_an_entry(told: Told) -> bool:
    entry = told.parts[0][0]
    return bool(entry.row or entry.questions or entry.has_price)


def _finding(question: str, told: Told) -> Finding:
    evidence = [Evidence(entry.passage, 0, words=said) for entry, said in told.parts]
    is_near = told.found.certainty is Certainty.NEAR
    return Finding(question, _weighed(told), evidence, told.chance, is_worded=True, is_near=is_near)


def _weighed(told: Told) -> list[Evidence]:
    return [Evidence(each.entry.passage, each.odds) for each in told.weighed]


def _without_prices(finding: Finding, theirs: Collections) -> Finding:
    """Their prices are said only for an item that has been matched."""
    ids = {each.pk for each in theirs}
    best = finding.evidence[0].passage if finding.evidence else None
    is_priced = best and best.collection_id in ids and (best.row or AMOUNT.search(best.text))
    return replace(finding, evidence=[], confidence=0.0) if is_priced else finding
