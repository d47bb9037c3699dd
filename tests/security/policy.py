"""The Content-Security-Policy, and the markup that a browser would refuse under it."""

import re

STRICT = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_BLOCKED = re.compile(
    r"""<(?:
        script\b(?![^>]*\s(?:src=|type="application/json"))
      | (?:style|base|object|embed)\b
      | \w[^<>]*\s(?:style|on[a-z]+|(?:data-)?hx-on[\w:-]*)\s*=
      | \w[^<>]*=\s*["']?(?:javascript|js):
      | (?:script|link|img|iframe|form)\b[^<>]*\s(?:src|href|action)=["']?(?:https?:)?//
    )""",
    re.VERBOSE | re.IGNORECASE,
)


def blocked_in(markup):
    return _BLOCKED.findall(markup)


def is_strict(header):
    """The directives may come in any order."""
    return sorted(header.split("; ")) == sorted(STRICT.split("; "))


def breaches(response):
    found = blocked_in(response.text) if "html" in response.get("Content-Type", "") else []
    sent = response.get("Content-Security-Policy", "")
    return found if is_strict(sent) else [*found, f"The policy is {sent}"]
