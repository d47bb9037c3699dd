from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def add_site_ladders(apps: Apps, schema_editor: object) -> None:
    for game, name in (("poker", "Liar’s Poker"), ("duel", "Liars Duel")):
        apps.get_model("ladders", "Ladder").objects.get_or_create(
            slug=game, defaults={"name": name, "game": game, "due_at": timezone.now()}
        )


class Migration(migrations.Migration):
    dependencies = [("ladders", "0001_initial")]

    operations = [migrations.RunPython(add_site_ladders, migrations.RunPython.noop)]
