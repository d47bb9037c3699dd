"""The names that ladders and tournaments go by in addresses."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify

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
    alike = type(new).objects.filter(slug__startswith=stem)
    for _ in range(_TRIES):
        taken = {_RESERVED, *alike.values_list("slug", flat=True)}
        slugs = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(taken) + 2))
        new.slug = next(slug for slug in slugs if slug not in taken)
        with suppress(IntegrityError), transaction.atomic():
            new.save()
            return
    raise InvalidInput("Others are taking that name at this moment. Try again.")
