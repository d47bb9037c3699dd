"""The names that ladders and tournaments go by in addresses."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.ladders.models import LONGEST_SLUG
from games.matches.errors import InvalidInput

# A page of that name lives beside them.
_RESERVED = "new"
_TRIES = 5


def save_under_a_free_slug(new: Any) -> None:
    """For a row with a `name` and a unique `slug`."""
    stem = (
        slugify(new.name.replace("_", " "))[: LONGEST_SLUG - 6].strip("-") or new._meta.model_name
    )
    for _attempt in range(_TRIES):
        new.slug = first_free(stem, type(new).objects.all())
        with suppress(IntegrityError), transaction.atomic():
            new.save()
            return
    raise InvalidInput(_("Others are taking that name at this moment. Try again."))


def first_free(stem: str, others: QuerySet[Any]) -> str:
    taken = {_RESERVED, *others.filter(slug__startswith=stem).values_list("slug", flat=True)}
    slugs = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(taken) + 2))
    return next(slug for slug in slugs if slug not in taken)
