"""Serves a tour's stored pages to a browser, with the site's own styles and scripts."""

from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.test import Client, override_settings

from tests.tour.taking import SECRET_KEY

_SCRIPTS = {"/axe.js": AXE_SCRIPT, "/inspecting.js": Path(__file__).with_suffix(".js").read_text()}
_FAULTS_OF = "async (page) => (await import('/inspecting.js')).faultsOf(...page)"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        pages = {"document": "<iframe></iframe>", "iframe": self.server.html}
        if html := pages.get(self.headers["Sec-Fetch-Dest"]):
            self._send(html.encode(), "text/html; charset=utf-8", "no-store")
        elif path in _SCRIPTS:
            self._send(_SCRIPTS[path].encode(), "text/javascript; charset=utf-8")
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
def inspecting(browser):
    """Yields a function that opens a page at a width, and lists its faults."""
    with (
        override_settings(SECRET_KEY=SECRET_KEY),
        ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server,
        # Without motion, a showdown is at once the picture that it ends as.
        closing(browser.new_page(service_workers="block", reduced_motion="reduce")) as window,
    ):
        server.html, server.missing = "", []
        Thread(target=server.serve_forever).start()

        def faults_of(html, width, path="/page"):
            server.html = html
            found = window.evaluate(_FAULTS_OF, [path, width])
            assert server.missing == [], path
            return found

        try:
            # Otherwise Playwright would force its own theme on the frame.
            window.emulate_media(color_scheme="null")
            window.goto(f"http://127.0.0.1:{server.server_port}/inspecting")
            yield faults_of
        finally:
            server.shutdown()
