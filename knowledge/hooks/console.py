"""What the corpus adds to the console."""

from django.http import HttpRequest
from django.urls import reverse

from knowledge.models import Collection, Document, Passage
from knowledge.website import views as website
from tenants.console import registry
from tenants.console.registry import Entry, Step, Trial
from tenants.console.search import matching
from tenants.models import Tenant

registry.pages["businesses/new/website/"] = website.new_business_website
registry.pages["businesses/new/review/"] = website.new_business_review


@registry.search("Documents")
def documents(request: HttpRequest, words: str, limit: int) -> list[Entry]:
    found = Document.objects.filter(matching(words, ["title", "name"]))
    return [
        Entry(
            title=document.title or document.name,
            detail=document.collection.name,
            url=reverse("admin:knowledge_document_change", args=[document.pk]),
            tenant=document.tenant,
            icon="description",
        )
        for document in found.select_related("tenant", "collection").order_by("-pk")[:limit]
    ]


def answers(tenant: Tenant) -> Step:
    held = Passage.objects.filter(tenant=tenant, collection__for_customers=True).exists()
    return Step(
        title="Give Ori your answers and prices",
        text="Callers and texters are answered from what you have given."
        if held
        else "Upload an FAQ or a price list. Until then, Ori takes a message for such questions.",
        url=reverse(f"admin:knowledge_{'document' if held else 'collection'}_changelist"),
        is_done=held,
        is_optional=True,
    )


registry.setup_steps.append(answers)


@registry.try_it("demo-library")
def library(tenant: Tenant) -> Trial | None:
    collection = Collection.objects.filter(tenant=tenant).order_by("pk").first()
    if collection is None:
        return None
    return Trial(
        title="Ask a library",
        text="Put a question about philosophy. Ori answers with citations, or says it cannot.",
        button="Ask a question",
        url=reverse("ask:chat", args=[collection.pk]),
        icon="library_books",
        order=40,
    )
