import re

import pytest
from werkzeug import Response

from knowledge.benchmarks.websites import SITES

LAKESHORE = SITES / "lakeshore"


class Website:
    """The demo plumber's site on loopback. `pages` overrides a path with HTML or a status."""

    def __init__(self, server):
        self.pages, self.asked = {}, []
        self.url = server.url_for("/")
        server.expect_request(re.compile(".*")).respond_with_handler(self.serve)

    def serve(self, request):
        self.asked.append(request.path)
        file = LAKESHORE / request.path.strip("/") / "index.html"
        content = self.pages.get(request.path, file.read_text() if file.is_file() else 404)
        if isinstance(content, int):
            return Response(status=content)
        return Response(content, mimetype="text/html") if isinstance(content, str) else content


@pytest.fixture
def site(httpserver, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    return Website(httpserver)
