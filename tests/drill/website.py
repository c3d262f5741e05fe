"""The business's website: pages for Ori to crawl, and an address for Ori's webhooks."""

import time
from dataclasses import dataclass

from werkzeug import Response

from tests.standins.loopback import Loopback

SLOW_PAGE_S = 1.5


@dataclass
class Manual:
    """A chain of slow pages with no last one, so a crawl is in flight until `finish`."""

    url: str
    reached: int = 0
    pages: int | None = None

    def finish(self):
        self.pages = self.pages or self.reached + 4

    def page(self, number):
        if self.pages is None:
            time.sleep(SLOW_PAGE_S)
        self.reached = max(self.reached, number)
        onward = "" if number + 1 == self.pages else f'<a href="{number + 1}.html">Next</a>'
        return (
            f"<title>Valve {number}</title><h1>Valve {number}</h1><p>Valve {number} of {self.url} "
            f"is closed by turning it clockwise, and should be tried once a year.</p>{onward}"
        )


class Website(Loopback):
    def __init__(self):
        self.manuals = []
        self.news = []  # The body of each webhook.
        super().__init__()

    def new_manual(self):
        self.manuals.append(Manual(f"{self.url}/manuals/{len(self.manuals)}/"))
        return self.manuals[-1]

    def _serve(self, request):
        match request.path.removesuffix(".html").split("/"):
            case ["", "news"]:
                self.news.append(request.json)
                return Response(status=204)
            case ["", "manuals", manual, page] if page.isdecimal():
                return Response(self.manuals[int(manual)].page(int(page)), mimetype="text/html")
        return Response(status=404)
