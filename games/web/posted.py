"""Reads a button's small form, where a bad value is refused like any other bad request."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.matches.errors import InvalidInput


class TypedWords(forms.CharField):
    """Its action takes control characters out, so a pasted NUL is no reason to refuse it."""

    def __init__(self) -> None:
        super().__init__(required=False)
        self.validators = []


def posted(request: HttpRequest, form_class: type[forms.Form]) -> dict[str, Any]:
    """The form's cleaned values. The first error is raised, with its field's label."""
    form = form_class(request.POST)
    form.full_clean()
    for field in form:
        if field.errors:
            details = {"field": field.label, "error": field.errors[0]}
            raise InvalidInput(_("%(field)s: %(error)s") % details)
    return form.cleaned_data
