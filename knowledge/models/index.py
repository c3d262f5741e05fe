"""What search reads. Tenant columns here have no index, which could only mislead the planner."""

from django.db import models
from pgvector.django import HalfVectorField

from knowledge.models.corpus import Collection, EmbeddingService, Passage
from knowledge.models.privacy import Ownable
from tenants.models.base import TenantOwned


class Posting(Ownable):
    """The passages that hold a term, among one block of passage ids, packed into bytes."""

    owner_column = "collection"

    pk = models.CompositePrimaryKey("collection", "term", "block")
    tenant = models.ForeignKey("tenants.Tenant", models.CASCADE, related_name="+", db_index=False)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    term = models.TextField(db_collation="C")
    block = models.PositiveIntegerField()
    entries = models.BinaryField()

    def __str__(self) -> str:
        return self.term


class VectorSet(TenantOwned):
    """A collection's vectors from one model. Search uses the live set while another is filled."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="vector_sets")
    model = models.CharField(max_length=200)
    service = models.ForeignKey(EmbeddingService, models.RESTRICT, null=True, blank=True)
    dimensions = models.PositiveSmallIntegerField()
    is_live = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["collection"], condition=models.Q(is_live=True), name="one_live_vector_set"
            )
        ]

    def __str__(self) -> str:
        return self.model


class Embedding(TenantOwned):
    pk = models.CompositePrimaryKey("vector_set", "passage")
    tenant = models.ForeignKey("tenants.Tenant", models.CASCADE, related_name="+", db_index=False)
    vector_set = models.ForeignKey(
        VectorSet, models.CASCADE, related_name="embeddings", db_index=False
    )
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="embeddings")
    vector = HalfVectorField()

    def __str__(self) -> str:
        return f"Passage {self.passage_id} in set {self.vector_set_id}"
