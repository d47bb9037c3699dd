"""Serves a tour's stored pages to a browser, with the site's own styles and scripts."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.test import Client, override_settings

from tests.tour.taking import SECRET_KEY

# As a file, so that the browser compiles it once.
_WITH_AXE = '<script src="/axe.js"></script></head>'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        if self.headers["Sec-Fetch-Dest"] == "document":
            html = self.server.html.replace("</head>", _WITH_AXE, 1)
            self._send(html.encode(), "text/html; charset=utf-8", "no-store")
        elif path == "/axe.js":
            self._send(AXE_SCRIPT.encode(), "text/javascript; charset=utf-8")
        elif path.startswith("/static/"):
            file = Client().get(self.path)
            if file.status_code != 200:
                self.server.missing.append(path)
            self._send(file.getvalue(), file["Content-Type"])
        else:
            self.send_response(204)
            self.end_headers()

    def _send(self, body, kind, caching="max-age=3600"):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", caching)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def showing(browser):
    """Yields a function that opens a page at a width, and returns the window."""
    with (
        override_settings(SECRET_KEY=SECRET_KEY),
        ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server,
    ):
        server.missing = []
        Thread(target=server.serve_forever).start()
        # Without motion, a showdown is at once the picture that it ends as.
        window = browser.new_page(service_workers="block", reduced_motion="reduce")
        window.set_default_timeout(180_000)

        def show(page, width):
            server.html = page.html
            window.set_viewport_size({"width": width, "height": 800})
            window.goto(f"http://127.0.0.1:{server.server_port}{page.path}")
            assert server.missing == [], page.label
            return window

        try:
            yield show
        finally:
            window.close()
            server.shutdown()
