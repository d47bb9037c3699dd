"""Gives each organiser's ladder a club of its own, which takes over who may play and who runs it.

One club for all of an organiser's ladders would let the members of one into the others.
"""

from typing import Any

from django.db import migrations, models

from liars.lib.migration_operations import Relabel


def found_clubs(apps: Any, schema_editor: Any) -> None:
    ladders = apps.get_model("ladders", "Ladder").objects.exclude(organiser=None)
    for ladder in ladders.select_related("organiser").order_by("pk"):
        club = _club_for(ladder, apps)
        _move_members(ladder, club, apps.get_model("accounts", "ClubMember"))
        ladders.filter(pk=ladder.pk).update(club=club)
        apps.get_model("tournaments", "Tournament").objects.filter(ladder=ladder).update(club=club)
        matches = apps.get_model("matches", "Match").objects
        matches.filter(rating__ladder=ladder).update(club=club)
        matches.filter(pairing_match__tournament__ladder=ladder).update(club=club)
    # To one of the site's ladders, an invitation only lifted a removal.
    apps.get_model("ladders", "Member").objects.filter(status="invited").update(status="left")
    # PostgreSQL alters no table while checks of its rows are pending.
    schema_editor.connection.check_constraints(table_names=["ladders_ladder"])


def _club_for(ladder: Any, apps: Any) -> Any:
    log = apps.get_model("accounts", "AuditEntry").objects
    first = log.filter(subject_type="ladders.ladder", subject_key=str(ladder.pk)).first()
    return apps.get_model("accounts", "Club").objects.create(
        slug=ladder.slug,
        name=ladder.name,
        about=ladder.about,
        by_invitation=ladder.by_invitation,
        # The same each time, so that the restore of an older backup knows the club again.
        created_at=first.at if first else ladder.organiser.date_joined,
    )


def _move_members(ladder: Any, club: Any, club_member: Any) -> None:
    statuses = dict(ladder.members.order_by("pk").values_list("player", "status"))
    # Only a deleted player's name has a space.
    former = ladder.members.filter(player__username__contains=" ")
    deleted = set(former.values_list("player", flat=True))
    # Whoever had lost the role no longer ran the ladder, and does not get it back.
    owner = ladder.organiser
    organiser = owner.pk if owner.is_organiser or owner.is_superuser else None
    if organiser:
        statuses[organiser] = "joined"
    club_member.objects.bulk_create(
        club_member(
            club=club,
            player_id=key,
            status=status,
            is_organiser=key == organiser,
            since=club.created_at,
        )
        for key, status in statuses.items()
        if key not in deleted
    )
    # With no row they can still be challenged, which somebody who has left cannot.
    ladder.members.filter(status="invited", last_played_at=None).exclude(
        player__seats__match__rating__ladder=ladder
    ).delete()
    ladder.members.filter(status="removed").update(status="left")


def hand_back(apps: Any, schema_editor: Any) -> None:
    """Going back, a ladder gets its club's first organiser, or else its first member."""
    ladders = apps.get_model("ladders", "Ladder").objects.exclude(club=None)
    for ladder in ladders.select_related("club"):
        first = ladder.club.members.order_by("-is_organiser", "pk").first()
        ladders.filter(pk=ladder.pk).update(
            organiser=first.player_id, by_invitation=ladder.club.by_invitation
        )
    schema_editor.connection.check_constraints(table_names=["ladders_ladder"])


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0007_clubs"),
        ("matches", "0014_clubs"),
        ("tournaments", "0010_clubs"),
    ]

    operations = [
        migrations.RunPython(found_clubs, hand_back),
        migrations.RemoveField(model_name="ladder", name="by_invitation"),
        migrations.RemoveField(model_name="ladder", name="organiser"),
        Relabel(
            state_operations=[
                migrations.AlterField(
                    model_name="member",
                    name="status",
                    field=models.CharField(
                        choices=[("joined", "Joined"), ("left", "Left"), ("removed", "Removed")],
                        default="joined",
                        max_length=10,
                        verbose_name="status",
                    ),
                )
            ]
        ),
    ]
