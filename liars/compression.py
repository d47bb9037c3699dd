from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

_WORTH_IT = ("text/html", "text/css", "text/javascript", "image/svg+xml")


class _Unpadded(GZipMiddleware):
    """Django pads each answer at random, to hide its secrets. A static file has none."""

    max_random_bytes = 0


class CompressPages(GZipMiddleware):
    """Whole pages and static text.

    Not a page's updates. An opponent can set one off at will, with words of their own beside the
    player's hand, so its compressed length would tell whoever watches the network too much.
    """

    def process_request(self, request: HttpRequest) -> None:
        # Compressing marks a tag as weak, and WhiteNoise would not know it again.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_whole = response.status_code == 200 and "HTTP_HX_REQUEST" not in request.META
        if not (is_whole and response.get("Content-Type", "").startswith(_WORTH_IT)):
            return response
        if request.path.startswith(str(settings.STATIC_URL)):
            return _Unpadded(self.get_response).process_response(request, response)
        return super().process_response(request, response)
