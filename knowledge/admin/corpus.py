from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from unfold.decorators import action

from knowledge.admin.mixins import DeletesSingly, LiveProgress, progress_bar
from knowledge.ingestion.embedding import embedded_count, is_behind
from knowledge.ingestion.sources import queue_embedding, remove_collection, slug_for
from knowledge.ingestion.store import remove_documents
from knowledge.models import Collection, Document, EmbeddingService
from knowledge.retrieval.search import search, search_words
from knowledge.retrieval.vectors import is_paid_for
from tenants.accounts.access import OWNERS, WORKERS, is_operator
from tenants.admin.base import TenantAdmin, local_time
from tenants.admin.chat import ChatModelForm
from tenants.console.forms import TenantForm
from tenants.console.navigation import Notice, Place, Section
from tenants.console.pages import admin_page

PASSAGES_SHOWN = 300


class CollectionForm(TenantForm):
    def clean_slug(self) -> str:
        return slug_for(self.cleaned_data["slug"])


@admin.register(Collection)
class CollectionAdmin(LiveProgress, DeletesSingly, TenantAdmin):
    place = Place(
        Section.KNOWLEDGE,
        "library_books",
        10,
        hint="Documents that Ori answers from. Add a collection, then its documents.",
    )
    form = CollectionForm
    list_display = ["name", "documents", "passage_count", "index", "for_customers"]
    search_fields = ["name", "slug"]
    fields = ["name", "slug", "for_customers", "mode", "local_model", "embedding_service"]
    actions_detail = ["add_documents", "try_search", "ask", "topics"]
    actions_row = ["add_documents", "try_search", "ask", "topics"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        rows: QuerySet[Collection] = super().get_queryset(request)
        counted = rows.annotate(document_count=Count("documents"))
        return counted.select_related("embedding_service").order_by("name")

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # A local model is downloaded and run on the operator's machine.
        return [] if is_operator(request.user) else ["local_model"]

    @admin.display(ordering="document_count")
    def documents(self, collection: Any) -> str:
        url = reverse("admin:knowledge_document_changelist", query={"collection": collection.pk})
        return format_html('<a href="{}" class="underline">{}</a>', url, collection.document_count)

    @admin.display(description="Search")
    def index(self, collection: Collection) -> str:
        if not is_behind(collection):
            ready = collection.get_mode_display() if collection.passage_count else "Empty"
            return progress_bar(collection, ready)
        if collection.embedding_problem:
            return progress_bar(collection, f"Embedding stopped: {collection.embedding_problem}")
        counts = embedded_count(collection), collection.passage_count
        return progress_bar(collection, "Searchable. Embedding", counts)

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        return [
            Notice(
                f"{collection} is not fully embedded. {collection.embedding_problem}",
                reverse("admin:knowledge_collection_change", args=[collection.pk]),
            )
            for collection in Collection.objects.exclude(embedding_problem="")
            if is_behind(collection)
        ]

    def save_model(self, request: HttpRequest, obj: Collection, form: Any, change: bool) -> None:
        # Only what was edited, since an ingestion may be changing the counts just now.
        obj.save(update_fields=form.changed_data if change else None)
        if is_behind(obj):
            queue_embedding(obj)

    def delete_model(self, request: HttpRequest, obj: Collection) -> None:
        remove_collection(obj)

    @action(description="Add documents", icon="upload", permissions=["change"])
    def add_documents(self, request: HttpRequest, object_id: str) -> HttpResponse:
        collection = get_object_or_404(Collection, pk=object_id)
        chosen = {"tenant": collection.tenant_id, "collection": collection.pk}
        return redirect(reverse("admin:knowledge_source_add", query=chosen))

    @action(description="Try a search", icon="search", permissions=["view"])
    def try_search(self, request: HttpRequest, object_id: str) -> HttpResponse:
        collection = get_object_or_404(Collection, pk=object_id)
        query = request.GET.get("q", "")
        by_words = is_paid_for(collection) and not self.may(request, WORKERS, collection)
        hits = (search_words if by_words else search)(collection, query)
        about = {"original": collection, "title": f"Search {collection}", "query": query}
        return admin_page(self, request, "admin/knowledge/search.html", hits=hits, **about)

    @action(description="Ask", icon="chat", permissions=["view"])
    def ask(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return redirect("ask:chat", get_object_or_404(Collection, pk=object_id).pk)

    @action(description="Topics", icon="hub", permissions=["view"])
    def topics(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return redirect("ask:topics", get_object_or_404(Collection, pk=object_id).pk)


@admin.register(Document)
class DocumentAdmin(DeletesSingly, TenantAdmin):
    place = Place(
        Section.KNOWLEDGE, "description", 30, hint="What has been read from your uploads and sites."
    )
    list_display = ["title", "key", "collection", "note", local_time("updated_at")]
    list_filter = ["collection"]
    list_select_related = ["collection"]
    search_fields = ["title", "key"]
    fields = ["title", "key", "collection", "source", "url", "note", "passages"]
    readonly_fields = ["passages"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def passages(self, document: Document) -> str:
        shown = document.passages.order_by("position")[:PASSAGES_SHOWN]
        context = {"passages": shown, "total": document.passages.count()}
        return render_to_string("admin/knowledge/passages.html", context)

    def delete_model(self, request: HttpRequest, obj: Document) -> None:
        remove_documents(obj.collection, Document.objects.filter(pk=obj.pk))


class EmbeddingServiceForm(ChatModelForm):
    def clean_url(self) -> str:
        return super().clean_url().removesuffix("/embeddings")


@admin.register(EmbeddingService)
class EmbeddingServiceAdmin(TenantAdmin):
    place = Place(
        Section.SETUP,
        "scatter_plot",
        45,
        hint="Search by a hosted embedding model instead of the local one.",
    )
    editors = OWNERS
    form = EmbeddingServiceForm
    list_display = ["model", "url"]
    fields = ["url", "model", "key", "price"]

    def save_model(self, request: HttpRequest, obj: EmbeddingService, *args: Any) -> None:
        super().save_model(request, obj, *args)
        for collection in Collection.objects.filter(embedding_service=obj):
            queue_embedding(collection)
