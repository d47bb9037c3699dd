"""Words what pydantic found wrong with a request. Its own messages come only in English."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.rules.phrasing import quoted

_NOT_WHOLE = _("%(field)s must be a whole number.")
_NOT_ALLOWED = _("%(field)s has a value that it cannot take.")
# By pydantic's types of error. The other placeholders are from its context.
_SENTENCES = {
    "missing": _("%(field)s is required."),
    "extra_forbidden": _("%(field)s is not a field of this request."),
    "int_type": _NOT_WHOLE,
    "int_parsing": _NOT_WHOLE,
    "int_parsing_size": _("%(field)s has too many digits."),
    "bool_type": _("%(field)s must be true or false."),
    "string_type": _("%(field)s must be a string."),
    "string_unicode": _("%(field)s must be valid Unicode."),
    "list_type": _("%(field)s must be a list."),
    "dict_type": _("%(field)s must be a JSON object."),
    "enum": _("%(field)s must be one of %(choices)s."),
    "greater_than_equal": _("%(field)s must be at least %(ge)s."),
    "less_than_equal": _("%(field)s must be at most %(le)s."),
    "too_long": _("%(field)s is too long a list: the most is %(max_length)s."),
}


def in_words(problem: dict[str, Any]) -> str:
    # A location starts with where the input was, and in a body with the view's argument.
    source, *path = problem["loc"]
    field = ".".join(map(str, path[1:] if source == "body" else path))
    if not field:
        return str(_("The body must be a JSON object."))
    context = problem.get("ctx", {})
    # Not translated: it takes the English out of pydantic's "'a', 'b' or 'c'".
    choices = context.get("expected", "").replace("' or '", "', '")
    sentence = _SENTENCES.get(problem["type"], _NOT_ALLOWED)
    return sentence % {**context, "field": quoted(field), "choices": choices}
