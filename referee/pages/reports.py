"""A report's pages and exports."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from knowledge.models import Passage
from ori.net.downloads import download
from referee.models import Claim, Paper
from referee.pages.access import for_the_author
from referee.pages.forms import DisputeForm
from referee.papers import submissions
from referee.papers.authors import Author, Refusal
from referee.papers.bibliography import is_being_read
from referee.papers.checking import collections_for
from referee.report.changes import Changes
from referee.report.contents import Report
from referee.report.markdown import as_markdown
from referee.verdicts import judgement

NEIGHBOURS = 2


def about(author: Author, paper: Paper) -> dict[str, Any]:
    """What every page of a report shows."""
    awaits_sources = paper.is_under_way and paper.uses_own_sources and is_being_read(paper.owner)
    return {
        "author": author,
        "paper": paper,
        "report": Report(paper),
        "versions": paper.versions.values("pk", "version"),
        "status": "Reading your sources" if awaits_sources else paper.get_stage_display(),
        "is_live": paper.is_under_way,
        "accuracy": judgement.SUMMARY,
        "verdicts": Claim.Verdict.choices,
        "longest_reason": submissions.MAX_REASON,
    }


@for_the_author
def show(request: HttpRequest, author: Author, paper: Paper, page: str) -> HttpResponse:
    return render(request, f"referee/{page}.html", about(author, paper))


@for_the_author
def compare(request: HttpRequest, author: Author, paper: Paper, page: str) -> HttpResponse:
    context = about(author, paper)
    context["changes"] = Changes.of(context["report"])
    # A page that is being printed holds still.
    context["is_live"] &= page != "print"
    return render(request, f"referee/{page}.html", context)


@for_the_author
def markdown(request: HttpRequest, author: Author, paper: Paper) -> HttpResponse:
    name = f"{slugify(paper.title)[:60] or 'paper'}-v{paper.version}-report.md"
    return download(as_markdown(Report(paper)), name, "text/markdown; charset=utf-8")


@for_the_author
def passage(request: HttpRequest, author: Author, paper: Paper, passage_id: int) -> HttpResponse:
    """A quoted passage among its neighbours."""
    collections = [each for each in collections_for(paper) if author.may_read(each)]
    context = {"author": author, "paper": paper}
    found = Passage.objects.filter(collection__in=collections, pk=passage_id).first()
    if not found:
        return render(request, "referee/passage.html", context, status=404)
    near = found.position - NEIGHBOURS, found.position + NEIGHBOURS
    around = found.document.passages.filter(position__range=near).order_by("position")
    return render(request, "referee/passage.html", context | {"passage": found, "around": around})


@require_POST
@for_the_author
def dispute(request: HttpRequest, author: Author, paper: Paper) -> HttpResponse:
    form = DisputeForm(request.POST)
    if not form.is_valid():
        limit = f"{submissions.MAX_REASON:,} characters"
        messages.error(request, f"Choose a verdict, and keep your reason to {limit}.")
        return redirect(paper)
    claim = get_object_or_404(paper.claims, number=form.cleaned_data["claim"])
    should_be = "" if "withdraw" in request.POST else form.cleaned_data["should_be"]
    try:
        submissions.dispute(claim, should_be, form.cleaned_data["reason"])
    except Refusal as problem:
        messages.error(request, str(problem))
        return redirect(paper)
    return redirect(f"{paper.get_absolute_url()}#claim-{claim.number}")


@require_POST
@for_the_author
def resume(request: HttpRequest, author: Author, paper: Paper) -> HttpResponse:
    try:
        submissions.resume(author, paper)
    except Refusal as problem:
        messages.error(request, str(problem))
    return redirect(paper)
