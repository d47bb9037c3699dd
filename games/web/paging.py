from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def paged(request: HttpRequest, total: int, size: int) -> tuple[Page[int], int]:
    """The page asked for, or the nearest that exists, and the offset of its first line."""
    page = Paginator(range(total), size).get_page(request.GET.get("page"))
    return page, (page.number - 1) * size
