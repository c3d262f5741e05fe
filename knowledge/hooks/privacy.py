"""What this app holds about a person: their invitations, and the questions that they asked."""

import re
from collections.abc import Iterator

from django.db.models import Model, Q

from knowledge import models
from knowledge.chat.readers import pseudonyms
from knowledge.models import Invitation, Question, Tally, Unanswered
from tenants.accounts.audit import name_of
from tenants.privacy import registry
from tenants.privacy.office import MOST_LOOKALIKES, emails_given
from tenants.privacy.registry import Dossier, Expiry, Lookalike, Tie, any_of, holds

registry.apart(
    "Documents, which a business or an author adds and deletes by hand.",
    models.Collection,
    models.Source,
    models.Document,
    models.Passage,
    models.Posting,
    models.Embedding,
)
registry.impersonal(models.EmbeddingService, models.VectorSet)


def questions_from(model: type[Model]) -> None:
    """Declares the unanswered questions that were asked in these rows."""
    holds(Unanswered, "Unanswered questions", tie=Tie.DERIVED, exported=["asked_at", "text"])(
        lambda it: Q(source__in=[name_of(model, pk) for pk in it.ids(model)])
    )


def _invited_as(emails: set[str]) -> Q:
    whole = (rf"(^|[\s<(,]){re.escape(email)}($|[\s>),])" for email in emails if email)
    return any_of("name__iregex", whole)


@holds(Invitation, "Invitations to a library", exported=["name", "collection__name", "last_day"])
def _invitations(it: Dossier) -> Q:
    return Q(pk__in=it.ids(Invitation)) | _invited_as({it.email})


def _as_a_reader(it: Dossier) -> Q:
    people = [f"invitation:{pk}" for pk in it.ids(Invitation)]
    return Q(pseudonym__in=[name for each in people for name in pseudonyms(it.tenant.pk, each)])


holds(Tally)(_as_a_reader)
holds(Question, "Questions", exported=["asked_at", "text", "reply"], unmasks=True)(_as_a_reader)


def _other_invitations(it: Dossier) -> Iterator[Lookalike]:
    alike = it.all(Invitation).filter(_invited_as(emails_given(it)) | Q(name__in=it.names))
    for each in alike.exclude(pk__in=it.ids(Invitation))[:MOST_LOOKALIKES]:
        yield Lookalike(each, f"Invitation for {each}", "With the questions asked under it")


registry.lookalikes.append(_other_invitations)

registry.period(
    "questions",
    "Questions to a library",
    "With their answers. What a reader has used of their allowance stays used.",
    Expiry(lambda before: Question.objects.filter(asked_at__lt=before)),
    order=60,
)
