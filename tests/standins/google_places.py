"""Google Places (New) text search on loopback: field masks, paging, and the cap of 60 results."""

from collections import deque

from tests.standins.loopback import Loopback, as_json

MOST_RESULTS = 60


def _error(code, status, message):
    return as_json({"error": {"code": code, "message": message, "status": status}}, code)


class GooglePlaces(Loopback):
    key = "stand-in-key"

    def __init__(self):
        self.places = []  # As Google would give them in full.
        self.requests = []  # The field mask and body of each.
        self._failures = deque()
        self._pages = {}
        super().__init__("/v1")

    def add(self, name, **fields):
        place = {"id": f"ChIJ{len(self.places):04}", "displayName": {"text": name}, **fields}
        self.places.append(place)
        return place

    def fail_next(self, code, status, *, times=1):
        self._failures.extend([(code, status, "Try again later.")] * times)

    def _serve(self, request):
        if (request.method, request.path) != ("POST", "/v1/places:searchText"):
            return _error(404, "NOT_FOUND", "No such method.")
        if request.headers.get("X-Goog-Api-Key") != self.key:
            return _error(400, "INVALID_ARGUMENT", "API key not valid.")
        mask, body = request.headers.get("X-Goog-FieldMask", "").split(","), request.get_json()
        self.requests.append((mask, dict(body)))
        if self._failures:
            return _error(*self._failures.popleft())
        if mask == [""] or not body.get("textQuery"):
            return _error(400, "INVALID_ARGUMENT", "A field mask and a query are required.")
        token = body.pop("pageToken", None)
        start, first_body = self._pages.get(token, (0, None if token else body))
        if body != first_body:
            return _error(400, "INVALID_ARGUMENT", "Paging parameters must match the first page's.")
        found = [
            place
            for place in self.places
            if body.get("includePureServiceAreaBusinesses")
            or not place.get("pureServiceAreaBusiness")
        ][:MOST_RESULTS]
        end = start + min(body.get("pageSize", 20), 20)
        page = [{k: v for k, v in p.items() if f"places.{k}" in mask} for p in found[start:end]]
        answer = {"places": page} if page else {}
        if end < len(found) and "nextPageToken" in mask:
            answer["nextPageToken"] = f"page-{len(self._pages)}"
            self._pages[answer["nextPageToken"]] = end, body
        return as_json(answer)
