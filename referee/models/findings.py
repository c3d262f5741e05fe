"""What a report is made of. Each row is as private as its paper."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from knowledge.answering.sentences import sentences
from knowledge.models.privacy import Ownable
from knowledge.retrieval.postings import terms
from referee.claims.claim import OBJECTOR, SUPPOSITION
from referee.models.papers import Paper
from referee.models.quotations import Quotation

AS_AN_OBJECT = {"he": "him", "she": "her", "they": "them"}


class Claim(Ownable):
    class Verdict(models.TextChoices):
        SUPPORTED = "supported", "Supported"
        CONTRADICTED = "contradicted", "Contradicted"
        NOT_ADDRESSED = "not_addressed", "Not addressed"

    owner_column = "paper"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="claims", db_index=False)
    # From 1, in the paper's order.
    number = models.PositiveIntegerField()
    text = models.TextField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    section = models.TextField(blank=True)
    attributed_to = models.TextField(blank=True)

    # Blank until it has been judged.
    verdict = models.CharField(max_length=13, choices=Verdict, blank=True)
    contested = models.BooleanField(default=False)
    confidence = models.FloatField(null=True)
    evidence = models.JSONField(default=list)
    # The sources and model as they then stood. A revision reuses the verdict while they still do.
    basis = models.TextField(blank=True)

    is_thesis = models.BooleanField(default=False)
    objections_sought = models.BooleanField(default=False)

    # What the author says that the verdict should be. It is shown beside the verdict.
    disputed_as = models.CharField(max_length=13, choices=Verdict, blank=True)
    dispute_reason = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["paper", "number"], name="one_claim_per_number")
        ]

    def __str__(self) -> str:
        return f"Claim {self.number}"

    @property
    def holder(self) -> str:
        """As it reads after "to"."""
        return AS_AN_OBJECT.get(self.attributed_to, self.attributed_to)

    @property
    def is_only_aired(self) -> bool:
        """Raised as an objection or supposed for the sake of argument."""
        return self.attributed_to in {OBJECTOR, SUPPOSITION}

    @property
    def statement(self) -> str:
        """What the verdict is on. For a reported view, that is whether its holder holds it."""
        is_reported = self.attributed_to not in {"", SUPPOSITION}
        return f"According to {self.holder}: {self.text}" if is_reported else self.text

    @property
    def glimpse(self) -> str:
        """The sentence of the deciding quotation that first brings up most of the claim."""
        stance = {"supported": "supports", "contradicted": "contradicts"}.get(self.verdict)
        quote = next((each["quote"] for each in self.evidence if each["stance"] == stance), "")
        missing, gains = set(terms(self.text)), {}
        for each in sentences(quote):
            gains[each.text] = len(missing.intersection(terms(each.text)))
            missing.difference_update(terms(each.text))
        return max(gains, key=gains.__getitem__, default="")

    @property
    def whose(self) -> str:
        if self.attributed_to == SUPPOSITION:
            return "Supposed, not asserted"
        return f"Attributed to {self.holder}" if self.attributed_to else "Asserted"

    @property
    def quotations(self) -> list[Quotation]:
        return [Quotation.model_validate(each) for each in self.evidence]


class Argument(Ownable):
    owner_column = "paper"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="arguments")
    # Claims, by number.
    premises = ArrayField(models.PositiveIntegerField())
    conclusion = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Argument for claim {self.conclusion}"


class Objection(Ownable):
    owner_column = "paper"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="objections")
    # The claim that it is against, by number.
    thesis = models.PositiveIntegerField()
    evidence = models.JSONField()
    answered = models.BooleanField()
    # The paper's reply or, if it has none, any words in which it raises the objection.
    answer = models.TextField(blank=True)

    class Meta:
        ordering = ["thesis", "id"]

    def __str__(self) -> str:
        return f"Objection to claim {self.thesis}"

    @property
    def quotation(self) -> Quotation:
        return Quotation.model_validate(self.evidence)


class Enquiry(Ownable):
    """A question about the feedback, and its reply."""

    owner_column = "paper"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="enquiries")
    question = models.TextField()
    # A referee.discussion.records.Reply.
    reply = models.JSONField()
    # The author's uploads that the reply draws on.
    upload_ids = ArrayField(models.BigIntegerField(), default=list)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Enquiry {self.pk}"
