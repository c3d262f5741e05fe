"""What an author does with a paper. Pages and the API call these, in the author's scope."""

from django.db import transaction
from django.utils import timezone

from knowledge.models import Collection
from ori.files.plaintext import tidy
from referee.drafts import Draft
from referee.models import Claim, Paper, Upload
from referee.models.papers import AT_REST
from referee.papers.authors import Author, Refusal
from referee.papers.background import queue_check

MAX_PAPERS = 200
MAX_UNDER_WAY = 3
MAX_TITLE = 200
MAX_REASON = 2000
AT_THE_CAP = "You have used all that your invitation allows. Whoever invited you can allow more."


@transaction.atomic
def submit(
    author: Author,
    draft: Draft,
    *,
    collection: Collection | None,
    uses_own_sources: bool = False,
    revises: Paper | None = None,
) -> Paper:
    """Keep the draft and start checking it. Raises Refusal."""
    author.take_turn()
    _check_sources(author, collection, uses_own_sources)
    _check_room(author)
    paper = Paper(
        tenant=author.tenant,
        owner=author.owner,
        title=draft.title[:MAX_TITLE] or (revises.title if revises else "Untitled draft"),
        text=draft.text,
        note=draft.note,
        collection=collection,
        collection_name=collection.name if collection else "",
        uses_own_sources=uses_own_sources,
    )
    if revises:
        # Revisions take turns at the first version's lock, so that no two get one number.
        if not revises.versions.select_for_update().first():
            raise Refusal("That paper has been deleted.")
        paper.series, paper.version = revises.series, revises.versions.count() + 1
    paper.save()
    queue_check(paper)
    return paper


def _check_sources(author: Author, collection: Collection | None, uses_own_sources: bool) -> None:
    if not (collection or uses_own_sources):
        raise Refusal("Choose a collection, your own sources, or both.")
    if collection and not collection.passage_count:
        raise Refusal(f"{collection.name} has no documents yet, so it can settle nothing.")
    if uses_own_sources and not author.uploads.exclude(status=Upload.Status.FAILED).exists():
        raise Refusal("You have no sources of your own yet. Add some, or use a collection alone.")


def _check_room(author: Author) -> None:
    if author.papers.count() >= MAX_PAPERS:
        raise Refusal(f"You have {MAX_PAPERS} papers and revisions here. Delete some first.")
    _check_under_way(author)
    if not author.spend_a_question():
        raise Refusal(AT_THE_CAP)


def _check_under_way(author: Author) -> None:
    if author.papers.exclude(stage__in=AT_REST).count() >= MAX_UNDER_WAY:
        raise Refusal(f"{MAX_UNDER_WAY} of your papers are being checked. Wait for one to finish.")


@transaction.atomic
def resume(author: Author, paper: Paper) -> None:
    """Go on with a stopped paper. The work that was done is kept. Raises Refusal."""
    author.take_turn()
    _check_under_way(author)
    stage = Paper.Stage.VERDICTS if paper.claims.exists() else Paper.Stage.CLAIMS
    stopped = Paper.objects.filter(pk=paper.pk, stage=Paper.Stage.FAILED)
    if stopped.update(stage=stage, problem="", attempts=0, touched_at=timezone.now()):
        queue_check(paper)


def dispute(claim: Claim, should_be: str, reason: str = "") -> None:
    """Record the author's view beside the verdict, or with "" withdraw it. Raises Refusal."""
    if should_be and not claim.verdict:
        raise Refusal("That claim has no verdict yet.")
    if should_be and should_be == claim.verdict:
        raise Refusal("That is the verdict already. Choose what you think it should be.")
    claim.disputed_as, claim.dispute_reason = should_be, tidy(reason) if should_be else ""
    claim.save(update_fields=["disputed_as", "dispute_reason"])


@transaction.atomic
def delete_paper(paper: Paper) -> None:
    """With every version. The lock keeps a worker from adding rows meanwhile."""
    list(paper.versions.select_for_update().values_list("pk"))
    paper.versions.delete()
