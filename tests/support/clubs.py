"""Sets clubs and their members up, row by row."""

from django.utils import timezone
from django.utils.text import slugify

from accounts.models import Club, ClubMember


def create(organiser, *members, name="The Club", **settings):
    settings = {"slug": slugify(name), "created_at": timezone.now(), **settings}
    club = Club.objects.create(name=name, **settings)
    add(club, organiser, is_organiser=True)
    add(club, *members)
    return club


def private(organiser, *members, **settings):
    return create(organiser, *members, by_invitation=True, members_only=True, **settings)


def add(club, *players, **fields):
    for player in players:
        row = {"status": "joined", "since": timezone.now(), **fields}
        ClubMember.objects.update_or_create(club=club, player=player, defaults=row)


def status(club, player):
    return club.members.filter(player=player).values_list("status", flat=True).first()
