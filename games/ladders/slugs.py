"""The names that ladders and tournaments go by in addresses."""

from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify

from games.ladders.models import LONGEST_SLUG

# A page of that name lives beside them.
_RESERVED = "new"


def free_slug(name: str, fallback: str, others: QuerySet[Any]) -> str:
    stem = slugify(name.replace("_", " "))[: LONGEST_SLUG - 6].strip("-") or fallback
    taken = {_RESERVED, *others.filter(slug__startswith=stem).values_list("slug", flat=True)}
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in range(1, len(taken) + 2))
    return next(slug for slug in slugs if slug not in taken)
