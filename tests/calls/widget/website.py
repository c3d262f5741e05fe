"""A business's website on an origin of its own, with styles that try to reach everything."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PAGE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="referrer" content="no-referrer"><title>A plumber</title><link rel="icon" href="data:,">
<style>
  html { font-size: 40px; }
  body { transform: translateX(0); filter: saturate(1.2); overflow: hidden; height: 2000px; }
  * { color: green !important; font: italic 30px/2 serif !important; letter-spacing: 4px !important;
      text-transform: uppercase !important; direction: rtl; border: 3px dotted red !important; }
  body > :not(h1)::before { content: "★" !important; }
  button, iframe, div, :not(:defined) { display: none !important; opacity: 0.1 !important; }
  h1 { position: fixed; inset: 0; z-index: 2147483647; background: #ffd; margin: 0; }
</style>
<h1>A plumber's website</h1>
"""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write((PAGE + self.server.markup).encode())

    def log_message(self, *args):
        pass


@contextmanager
def website(markup=""):
    """At 127.0.0.1, which to a browser is another site than Ori's localhost."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.markup, server.origin = markup, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
