from django.apps.registry import Apps
from django.db import migrations


def copy_ladder_channels(apps: Apps, schema_editor: object) -> None:
    """Or whoever has turned mail off would get it again, under the new topic."""
    saved = apps.get_model("notifications", "Preferences").objects
    for key, chosen in list(saved.values_list("pk", "chosen_channels")):
        if "ladder" in chosen:
            saved.filter(pk=key).update(chosen_channels={**chosen, "tournament": chosen["ladder"]})


class Migration(migrations.Migration):
    dependencies = [("notifications", "0005_tournament_news")]

    operations = [migrations.RunPython(copy_ladder_channels, migrations.RunPython.noop)]
