"""Google Places text search. Its terms let us keep a place's id and nothing else."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import requests
from django.conf import settings

TIMEOUT_S = 15
PAGE_SIZE = 20
MOST_PAGES = 3
RETRY_AFTER_S = (1, 4)
# Names, numbers and ratings are not asked for, so they cannot be kept by mistake.
FIELDS = "places.id,places.websiteUri,nextPageToken"


class SearchFailed(Exception):
    pass


@dataclass(frozen=True)
class Place:
    id: str
    # Only for finding the business's own site.
    website: str


def search_places(query: str, region: str, *, pay: Callable[[], object]) -> Iterator[Place]:
    """`pay` is called before each page is asked for."""
    if not settings.GOOGLE_PLACES_KEY:
        raise SearchFailed("The operator has not set GOOGLE_PLACES_KEY.")
    body = {
        "textQuery": query,
        "regionCode": region,
        "pageSize": PAGE_SIZE,
        "includePureServiceAreaBusinesses": True,
    }
    for _ in range(MOST_PAGES):
        pay()
        page = _ask(body)
        for place in page.get("places", []):
            yield Place(place["id"], place.get("websiteUri", ""))
        if not page.get("nextPageToken"):
            return
        body["pageToken"] = page["nextPageToken"]


def _ask(body: dict[str, Any]) -> dict[str, Any]:
    headers = {"X-Goog-Api-Key": settings.GOOGLE_PLACES_KEY, "X-Goog-FieldMask": FIELDS}
    url = f"{settings.GOOGLE_PLACES_URL}/places:searchText"
    try:
        for wait in (0, *RETRY_AFTER_S):
            time.sleep(wait)
            response = requests.post(url, json=body, headers=headers, timeout=TIMEOUT_S)
            if response.status_code != 429 and response.status_code < 500:
                break
        answer: dict[str, Any] = response.json()
    except requests.RequestException as error:
        raise SearchFailed(f"Google could not be reached ({type(error).__name__}).") from error
    if not response.ok:
        reason = answer.get("error", {}).get("message", f"HTTP {response.status_code}")
        raise SearchFailed(f"Google refused the search: {reason}")
    return answer
