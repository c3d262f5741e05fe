from pathlib import PurePath
from urllib.parse import quote
from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MinValueValidator
from django.db import models

from knowledge.models.privacy import SHARED, Ownable
from ori.ml import embeddings
from tenants.models.base import TenantOwned
from tenants.models.fields import EncryptedTextField

# Raise it when readers or chunking change, and the sweep reads every source again.
READING_VERSION = 3


class EmbeddingService(TenantOwned):
    """An OpenAI-compatible `/embeddings` endpoint."""

    url = models.CharField("base URL", max_length=300, default="https://api.openai.com/v1")
    model = models.CharField(max_length=200, default="text-embedding-3-small")
    key = EncryptedTextField("API key", blank=True)
    price = models.DecimalField(
        max_digits=8,
        decimal_places=4,
        default=0,
        validators=[MinValueValidator(0)],
        help_text="Dollars per million tokens, counted against the daily budget.",
    )

    def __str__(self) -> str:
        return self.model


class Collection(Ownable):
    class Mode(models.TextChoices):
        HYBRID = "hybrid", "Words and meaning"
        LEXICAL = "lexical", "Words only"

    name = models.CharField(max_length=100)
    slug = models.SlugField(
        max_length=100, allow_unicode=True, help_text="Its name in commands and in the API."
    )
    mode = models.CharField(
        "search by",
        max_length=10,
        choices=Mode,
        default=Mode.HYBRID,
        help_text="Words only finds nothing for an off-topic question, which suits sales facts.",
    )
    for_customers = models.BooleanField(
        "answer customers from it",
        default=False,
        help_text="Callers may hear any sentence in it, so keep private documents elsewhere.",
    )
    local_model = models.CharField(
        max_length=200,
        default=embeddings.DEFAULT,
        help_text="A Hugging Face repository with tokenizer.json and onnx/model_quantized.onnx.",
    )
    embedding_service = models.ForeignKey(
        EmbeddingService,
        models.RESTRICT,
        null=True,
        blank=True,
        help_text="Used instead of the local model. Search goes on while passages are re-embedded.",
    )
    embedding_problem = models.TextField(blank=True, editable=False)
    # With an owner, it and all that it holds are seen only inside `private_to(owner)`.
    owner = models.CharField(max_length=100, default=SHARED, db_default=SHARED, editable=False)

    # BM25's corpus statistics, which change in the same transaction as the postings.
    passage_count = models.PositiveIntegerField("passages", default=0, editable=False)
    term_count = models.PositiveBigIntegerField(default=0, editable=False)
    revision = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["tenant", "slug"],
                name="one_collection_per_slug",
                violation_error_message="This business already has a collection with that slug.",
            ),
            models.UniqueConstraint(
                fields=["tenant", "owner"],
                condition=~models.Q(owner=SHARED),
                name="one_private_collection_each",
            ),
        ]

    def __str__(self) -> str:
        return self.name


def reading_version() -> int:
    return READING_VERSION


def upload_path(source: "Source", filename: str) -> str:
    return f"knowledge/{source.tenant_id}/{uuid4().hex}{PurePath(filename).suffix[:10]}"


class Source(Ownable):
    """Where documents come from, and how the last reading of it went."""

    owner_column = "collection"

    class Kind(models.TextChoices):
        UPLOAD = "upload"
        PATH = "path", "File or folder"
        SITE = "site"

    class Status(models.TextChoices):
        QUEUED = "queued"
        READING = "reading"
        DONE = "done"
        FAILED = "failed"

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="sources")
    kind = models.CharField(max_length=10, choices=Kind)
    location = models.CharField(max_length=1000)
    file = models.FileField(upload_to=upload_path, blank=True)
    resync_hours = models.PositiveSmallIntegerField(
        "read again every (hours)",
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Documents that have gone from the source are removed. Blank means never.",
    )
    pattern = models.CharField(
        "only",
        max_length=200,
        blank=True,
        help_text="Read only the files or addresses that match, as in */index.html or */help/*.",
    )
    max_pages = models.PositiveIntegerField(
        default=2000, validators=[MinValueValidator(1)], help_text="Where a site's crawl stops."
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    summary = models.CharField(max_length=200, blank=True)
    problems = ArrayField(models.TextField(), default=list, blank=True)
    synced_at = models.DateTimeField("last read", null=True, blank=True)
    reading_version = models.PositiveSmallIntegerField(default=reading_version, editable=False)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["collection", "kind", "location"], name="one_source_per_location"
            )
        ]

    def __str__(self) -> str:
        return self.location


class Document(Ownable):
    """Written and removed through `knowledge.ingestion.store`, which keeps the index in step."""

    owner_column = "collection"

    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="documents", db_index=False
    )
    source = models.ForeignKey(
        Source, models.CASCADE, null=True, blank=True, related_name="documents"
    )
    # A record's id, a file's path within its folder, or a page's address.
    name = models.TextField()
    # The name, with a number after it if another file's document had it first.
    key = models.TextField()
    # The file or page that it was read from.
    origin = models.TextField()
    fingerprint = models.CharField(max_length=64)

    title = models.TextField()
    url = models.TextField(blank=True)
    note = models.TextField(blank=True, help_text="How reading it fell short, if it did.")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["collection", "key"], name="one_document_per_key")
        ]
        indexes = [models.Index(fields=["collection", "name"], name="document_by_name")]

    def __str__(self) -> str:
        return self.title


class Passage(Ownable):
    owner_column = "collection"

    # Postings pack passage ids into four bytes.
    id = models.AutoField(primary_key=True)
    tenant = models.ForeignKey("tenants.Tenant", models.CASCADE, related_name="+", db_index=False)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="passages")
    document = models.ForeignKey(Document, models.CASCADE, related_name="passages")
    position = models.PositiveIntegerField()

    path = ArrayField(models.TextField(), default=list)
    anchor = models.TextField(blank=True)
    page = models.PositiveIntegerField(null=True, blank=True)
    text = models.TextField()
    links = ArrayField(models.TextField(), default=list)
    # A scrap is kept so that its section reads whole, but no search finds it.
    is_evidence = models.BooleanField(default=True)
    # The fields of a knowledge.reading.draft.Row, for a line of a table or a price list.
    row = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return self.text[:80]

    @property
    def section(self) -> str:
        return " > ".join(self.path)

    @property
    def indexed_text(self) -> str:
        """The passage under its title and headings, which say what it is about."""
        return "\n".join([self.document.title, *self.path, self.text])

    @property
    def url(self) -> str:
        """Where to read it in its original, or "" if that is not on the web."""
        fragment = quote(self.anchor) or (f"page={self.page}" if self.page else "")
        address = self.document.url
        return f"{address}#{fragment}" if address and fragment else address
