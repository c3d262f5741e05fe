"""Written lines that explain a report. Every figure in them is counted from its rows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from django.template.defaultfilters import pluralize

from referee.discussion.records import Line
from referee.discussion.topics import Topic
from referee.models import Claim, Objection
from referee.report.changes import Changes
from referee.report.contents import Report, naming
from referee.verdicts import judgement

Verdict = Claim.Verdict

LISTED = 5
MEANINGS = {
    Verdict.SUPPORTED: "a source says the same",
    Verdict.CONTRADICTED: "a source says otherwise",
    Verdict.NOT_ADDRESSED: "no source was found that settles it, which does not make it false",
}
ADVICE = {
    Verdict.SUPPORTED: "You could cite that passage for it.",
    Verdict.CONTRADICTED: "Correct it, qualify it, or say why the source is mistaken.",
    Verdict.NOT_ADDRESSED: (
        "If it is your own contribution, it needs an argument. If it is not, it needs a citation: "
        "add that work to your own sources and upload the paper again."
    ),
}
HOW_TO_ANSWER = (
    "To take an objection up, state it and then give your reply. Its link opens the passage, "
    "where the source may record replies that others have made."
)
HOW_TO_DISPUTE = (
    "Verdicts can be wrong. Open the claim's note beside the paper and choose Dispute: your "
    "reason stays with the verdict, in exports too."
)


def about_claim(report: Report, claim: Claim) -> Iterator[Line]:
    yield from _verdict(claim)
    for number, argument in enumerate(report.arguments, start=1):
        if claim in argument.premises:
            yield Line(
                text=f"It is a premise of argument {number}, for {naming([argument.conclusion])}."
            )
        elif claim == argument.conclusion:
            yield Line(text=f"It is the conclusion of argument {number}. {argument.standing}")
    if claim.disputed_as:
        yield Line(text=f"You disputed this, and said {claim.get_disputed_as_display().lower()}.")
    if claim.is_only_aired:
        yield Line(text="You do not assert it yourself, so the verdict is no mark against you.")
    elif claim.contested:
        yield Line(text="Say that the point is disputed, and why you take the side that you do.")
    elif claim.verdict:
        yield Line(text=ADVICE[Verdict(claim.verdict)])


def about_objections(report: Report, objections: Sequence[Objection]) -> Iterator[Line]:
    shown = sorted(objections, key=lambda each: each.answered)[:LISTED]
    for each in shown:
        state = "answers" if each.answered else "does not answer"
        yield Line(
            text=f"The paper {state} this objection to claim {each.thesis}.",
            claim=each.thesis,
            wording=report.numbered[each.thesis].statement,
            quotation=each.quotation,
        )
    if not all(each.answered for each in shown):
        yield Line(text=HOW_TO_ANSWER)


def about_arguments(report: Report, *, among: Sequence[Claim]) -> Iterator[Line]:
    """Those in which any of these claims has a part."""
    found = [
        (number, each)
        for number, each in enumerate(report.arguments, start=1)
        if {*each.premises, each.conclusion}.intersection(among)
    ]
    for number, each in found[:LISTED]:
        route = f"from {naming(each.premises)} to {naming([each.conclusion])}"
        text = f"Argument {number} goes {route}. {each.standing}"
        yield Line(text=text, claim=each.conclusion.number, wording=each.conclusion.statement)
    if found:
        yield Line(text="Whether a conclusion follows from its premises is not checked.")


def about_topic(report: Report, topic: Topic) -> Iterator[Line]:
    if report.paper.stage != report.paper.Stage.DONE:
        yield Line(text="The check is unfinished, so this is what has been found so far.")
    explainers: dict[Topic, Callable[[Report], Iterator[Line]]] = {
        Topic.OVERVIEW: _overview,
        Topic.ACCURACY: _accuracy,
        Topic.CHANGES: _changes,
        Topic.OBJECTIONS: _objections,
        Topic.ARGUMENTS: _arguments,
        Topic.CONTESTED: lambda report: _listing(report.contested, "contested"),
        **{Topic(each.value): partial(_given, each) for each in Verdict},
    }
    yield from explainers[topic](report)


def _verdict(claim: Claim) -> Iterator[Line]:
    name = f"Claim {claim.number}"
    if not claim.verdict:
        text = f"{name} has not been checked yet."
    else:
        name += f", attributed to {claim.holder}," * bool(claim.attributed_to)
        meaning = "the sources disagree" if claim.contested else MEANINGS[Verdict(claim.verdict)]
        verdict = claim.get_verdict_display().lower() + " but contested" * claim.contested
        text = f"{name} is {verdict}: {meaning}."
    yield Line(text=text, claim=claim.number, wording=claim.statement)
    yield from (Line(quotation=each) for each in claim.quotations)


def _given(verdict: Verdict, report: Report) -> Iterator[Line]:
    return _listing(report.given(verdict), verdict.label.lower())


def _listing(claims: Sequence[Claim], state: str) -> Iterator[Line]:
    if len(claims) != 1:
        yield Line(text=f"{len(claims) or 'No'} claims are {state}.")
    for claim in claims[:LISTED]:
        yield from _verdict(claim)
    if rest := claims[LISTED:]:
        yield Line(text=f"The paper's filters show the other {len(rest)}.")


def _overview(report: Report) -> Iterator[Line]:
    counts = ", ".join(f"{each.total} {each.verdict.label.lower()}" for each in report.counts)
    yield Line(text=f"Of {len(report.claims)} claim{pluralize(len(report.claims))}: {counts}.")
    premises = {premise for each in report.arguments for premise in each.premises}
    own = [each for each in report.claims if not each.is_only_aired]
    against = [each for each in own if each.verdict == Verdict.CONTRADICTED]
    against.sort(
        key=lambda each: (not (each.is_thesis or each in premises), -(each.confidence or 0))
    )
    unsettled = [each for each in own if each in premises and each.verdict == Verdict.NOT_ADDRESSED]
    if against:
        yield Line(text="Start with what the sources contradict.")
        for claim in against[:3]:
            yield from _verdict(claim)
    if report.unanswered:
        yield from about_objections(report, report.unanswered[:2])
    if unsettled:
        named = naming(unsettled[:LISTED])
        yield Line(text=f"Your arguments rest on {named}, which the sources do not settle.")
    if not (against or report.unanswered or unsettled):
        yield Line(text="Nothing found so far counts against the paper.")


def _accuracy(report: Report) -> Iterator[Line]:
    yield from (Line(text=judgement.SUMMARY), Line(text=HOW_TO_DISPUTE))


def _changes(report: Report) -> Iterator[Line]:
    if not (changes := Changes.of(report)):
        yield Line(text="This is the first version. Upload a revision to see what it changes.")
        return
    yield Line(text=changes.summary)
    for pair in [each for each in changes.changed if each.has_new_verdict][:LISTED]:
        was, now = (each.get_verdict_display().lower() for each in (pair.before, pair.after))
        text = f"Claim {pair.after.number} was {was} and is now {now}."
        yield Line(text=text, claim=pair.after.number, wording=pair.after.statement)


def _objections(report: Report) -> Iterator[Line]:
    if not (total := len(report.objections)):
        yield Line(text="No objection was found, which does not mean that there is none.")
        return
    answered = total - len(report.unanswered)
    yield Line(
        text=f"The sources record {total} objection{pluralize(total)}. You answer {answered}."
    )
    yield from about_objections(report, report.objections)


def _arguments(report: Report) -> Iterator[Line]:
    yield from about_arguments(report, among=report.claims)
    if not report.arguments:
        yield Line(text="No argument was found. Words such as “because” and “therefore” mark one.")
