from django.apps.registry import Apps
from django.db import migrations
from django.db.models import OuterRef, Subquery


def find_accounts(apps: Apps, schema_editor: object) -> None:
    """Mail to an address that nobody has any longer names no account, so the address goes now."""
    notices = apps.get_model("notifications", "Notice").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    mail = notices.filter(kind="account", subject__startswith="Liars: ")
    holders = addresses.filter(email__iexact=OuterRef("address")).order_by("-verified", "pk")
    mail.update(account=Subquery(holders.values("user")[:1]))
    # Its body is wiped once it has gone, or has failed for good.
    mail.filter(account=None, body="").update(address="")


def find_senders(apps: Apps, schema_editor: object) -> None:
    waiting = apps.get_model("notifications", "Notice").objects.filter(fate="waiting")
    for notice in list(waiting.filter(kind__in=["mention", "offer"])):
        if notice.mention:
            notice.sender_id = notice.mention.author_id
        elif notice.match and (offer := notice.match.offers.first()):
            notice.sender_id = notice.match.seats.get(number=offer.agreed[0]).player_id
        notice.save()


def copy_penalty_channels(apps: Apps, schema_editor: object) -> None:
    """Or a moderator who has turned mail off would get it again, under the new topic."""
    saved = apps.get_model("notifications", "Preferences").objects
    for key, chosen in list(saved.values_list("pk", "chosen_channels")):
        if "penalty" in chosen:
            saved.filter(pk=key).update(chosen_channels={**chosen, "report": chosen["penalty"]})


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0001_initial"),
        ("matches", "0007_labels"),
        ("notifications", "0009_senders_and_accounts"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (find_accounts, find_senders, copy_penalty_channels)
    ]
