"""The console's pages for starting a business from its website."""

import requests
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from knowledge.reading.formats import MAX_NAME
from knowledge.website import background
from knowledge.website.review import Review
from ori.files.plaintext import tidy
from ori.net.outbound import check_url
from tenants.console.new_business import first_step, on_to_the_checklist, require_operator
from tenants.console.pages import show


@require_POST
def new_business_website(request: HttpRequest) -> HttpResponse:
    require_operator(request)
    address = tidy(request.POST.get("address", ""))
    if not 0 < len(address) <= MAX_NAME or " " in address or "@" in address:
        problem = "Enter the site's address, such as example.com."
        return first_step(request, address=address[:MAX_NAME], problem=problem)
    try:
        check_url(address if "://" in address else f"https://{address}")
    except requests.RequestException as error:
        return first_step(request, address=address, problem=str(error))
    return redirect(reverse("admin:new_business_review", query={"of": background.begin(address)}))


@require_http_methods(["GET", "HEAD", "POST"])
def new_business_review(request: HttpRequest) -> HttpResponse:
    require_operator(request)
    reading = background.reading_of(request.GET.get("of", ""))
    if request.method != "POST":
        if reading is None:
            return first_step(request, problem="That reading has expired. Give the address again.")
        if reading.problem:
            problem = f"Ori could not read that site: {reading.problem.rstrip('.')}."
            return first_step(request, address=reading.address, problem=problem)
        if reading.proposal is None:
            waiting = show(request, "website_reading", "New business", address=reading.address)
            waiting["Refresh"] = "2"
            return waiting
    proposal = reading.proposal if reading else None
    review = Review(proposal, request.POST if request.method == "POST" else None)
    if not review.is_valid():
        context = {"review": review, "form": review.business, "proposal": proposal}
        return show(request, "website_review", "New business", **context)
    source = reading.address if reading else "its website"
    return on_to_the_checklist(request, review.accept(), f"Set up from {source}.")
