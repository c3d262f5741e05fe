"""An author's own page: a new paper, their papers and their sources."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from knowledge.reading.formats import READERS
from referee import drafts
from referee.hooks import demo
from referee.models import Claim, Paper
from referee.pages.access import authors_of, for_authors, for_the_author, turn_away
from referee.pages.forms import PaperForm
from referee.papers.authors import Author, Refusal
from referee.papers.bibliography import MAX_UPLOADS, add_upload, delete_upload
from referee.papers.submissions import delete_paper, submit
from tenants.business.chat import endpoints_for
from tenants.console.switcher import chosen


@never_cache
def home(request: HttpRequest) -> HttpResponseBase:
    authors = authors_of(request)
    if request.user.is_authenticated and (tenant := chosen(request)):
        authors = [each for each in authors if each.tenant == tenant or each.invited_as]
    if len(authors) == 1:
        return redirect("referee:desk", authors[0].tenant.slug)
    if not authors:
        return turn_away(request)
    authors.sort(key=lambda each: each.tenant.slug != demo.LIBRARY)
    return render(request, "referee/home.html", {"authors": authors})


@for_authors
def desk(request: HttpRequest, author: Author) -> HttpResponse:
    form = PaperForm(author, *_posted(request))
    if paper := _submit(request, author, form):
        return redirect(paper)
    sample = not author.is_viewer and demo.collection_for(author)
    context = {"papers": _latest(author), "sample": sample}
    return _render(request, "referee/desk.html", author, form, context)


@for_the_author
def revise(request: HttpRequest, author: Author, paper: Paper) -> HttpResponse:
    collection = author.collections.filter(pk=paper.collection_id or 0).first()
    as_before = {
        "collection": collection.slug if collection else "",
        "uses_own_sources": paper.uses_own_sources,
    }
    form = PaperForm(author, *_posted(request), initial=as_before)
    if revision := _submit(request, author, form, revises=paper):
        return redirect("referee:changes", author.tenant.slug, revision.pk)
    return _render(request, "referee/revise.html", author, form, {"paper": paper})


def _posted(request: HttpRequest) -> tuple[Any, ...]:
    return (request.POST, request.FILES) if request.method == "POST" else ()


def _submit(
    request: HttpRequest, author: Author, form: PaperForm, revises: Paper | None = None
) -> Paper | None:
    """Sources that come with the paper are kept only if it and all of them are accepted."""
    if not form.is_valid():
        return None
    sources = request.FILES.getlist("sources")
    try:
        with transaction.atomic():
            for file in sources:
                add_upload(author, file)
            return submit(
                author,
                form.draft,
                collection=form.cleaned_data["collection"],
                uses_own_sources=form.cleaned_data["uses_own_sources"] or bool(sources),
                revises=revises,
            )
    except Refusal as problem:
        form.add_error(None, str(problem))
        return None


def _render(
    request: HttpRequest, template: str, author: Author, form: PaperForm, context: dict[str, Any]
) -> HttpResponse:
    if not form.initial and (first := form.collections.first()):
        form.initial = {"collection": first.slug}
    uploads = list(author.uploads)
    context |= {
        "author": author,
        "form": form,
        "uploads": uploads,
        "is_live": any(each.is_under_way for each in [*uploads, *context.get("papers", [])]),
        "has_chat_model": bool(endpoints_for(author.tenant)),
        "limits": {
            "drafts": ",".join(drafts.SUFFIXES),
            "sources": ",".join(READERS),
            "mb": drafts.MAX_MB,
            "words": f"{drafts.MAX_WORDS:,}",
            "uploads": MAX_UPLOADS,
        },
    }
    return render(request, template, context, status=400 if form.errors else 200)


def _latest(author: Author) -> list[Paper]:
    """Each paper's last version, with its claims counted by verdict."""
    counts = {each.value: Count("claims", filter=Q(claims__verdict=each)) for each in Claim.Verdict}
    last = author.papers.order_by("series", "-version").distinct("series").values("pk")
    papers = author.papers.filter(pk__in=last).defer("text")
    return list(papers.annotate(**counts).order_by("-created_at"))


@require_POST
@for_authors
def try_sample(request: HttpRequest, author: Author) -> HttpResponse:
    if not (collection := demo.collection_for(author)):
        raise Http404
    draft = demo.draft()
    tried = author.papers.filter(text=draft.text, version=1).first()
    try:
        return redirect(tried or submit(author, draft, collection=collection))
    except Refusal as problem:
        messages.error(request, str(problem))
        return _back(author)


@require_POST
@for_the_author
def remove_paper(request: HttpRequest, author: Author, paper: Paper) -> HttpResponse:
    delete_paper(paper)
    messages.success(request, "The paper was deleted, with its revisions, reports and chat.")
    return _back(author)


@require_POST
@for_authors
def add_sources(request: HttpRequest, author: Author) -> HttpResponse:
    files = request.FILES.getlist("sources")
    if not files:
        messages.error(request, "Choose the files to add first.")
    for file in files:
        try:
            add_upload(author, file)
        except Refusal as problem:
            messages.error(request, str(problem))
    return _back(author)


@require_POST
@for_authors
def remove_source(request: HttpRequest, author: Author, upload_id: int) -> HttpResponse:
    delete_upload(get_object_or_404(author.uploads, pk=upload_id))
    messages.success(request, "The source was deleted. Any claim that quoted it is checked again.")
    return _back(author)


def _back(author: Author) -> HttpResponse:
    return redirect("referee:desk", author.tenant.slug)
