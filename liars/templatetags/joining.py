import re

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from liars.joining.bundles import BundledFile, Kind, join

register = template.Library()

_FILE = rf'"{settings.STATIC_URL}(?P<file>[^"]+)"'
# For each kind, the tag of one part and the tag of the bundle.
_TAGS: dict[Kind, tuple[str, str]] = {
    "stylesheet": (
        rf'<link\s+rel="stylesheet"\s+href={_FILE}(?:\s+media="(?P<media>[^"]+)")?>',
        '<link rel="stylesheet" href="{}?{}">',
    ),
    "script": (rf"<script\s+src={_FILE}\s+defer></script>", '<script src="{}?{}" defer></script>'),
    "module": (
        rf'<script\s+type="module"\s+src={_FILE}></script>',
        '<script type="module" src="{}?{}"></script>',
    ),
}


@register.simple_block_tag
def joined(content: str) -> SafeString:
    """One tag for all the stylesheets inside, one for the scripts, and one for the modules."""
    if settings.DEBUG:
        # The browser's tools then name the real files, and an edit needs no restart.
        return mark_safe(content)
    for kind, (part_tag, bundle_tag) in _TAGS.items():
        if parts := tuple(
            BundledFile(**tag.groupdict("")) for tag in re.finditer(part_tag, content)
        ):
            bundle = join(kind, parts)
            content = re.sub(part_tag, "", content)
            content += format_html(bundle_tag, bundle.path, bundle.query)
    return mark_safe(content)
