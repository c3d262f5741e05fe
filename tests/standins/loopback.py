"""What the stand-ins for HTTP services share."""

import json
import threading

from werkzeug import Request, Response
from werkzeug.serving import make_server


def as_json(body, status=200):
    return Response(json.dumps(body), status, content_type="application/json")


class Loopback:
    """Inside `with`, a subclass's `_serve(request)` answers at `url`."""

    def __init__(self, path=""):
        self._closing = threading.Event()  # A request that is made to hang waits for this.
        self._server = make_server("127.0.0.1", 0, Request.application(self._serve), threaded=True)
        self.url = f"http://127.0.0.1:{self._server.port}{path}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
