from django.apps.registry import Apps
from django.db import migrations


def copy_match_channels(apps: Apps, schema_editor: object) -> None:
    """Or whoever has turned mail off would get it again, under the new topic."""
    saved = apps.get_model("notifications", "Preferences").objects
    for key, chosen in list(saved.values_list("pk", "chosen_channels")):
        if "match" in chosen:
            saved.filter(pk=key).update(chosen_channels={**chosen, "ladder": chosen["match"]})


class Migration(migrations.Migration):
    dependencies = [("notifications", "0003_ladder_news")]

    operations = [migrations.RunPython(copy_match_channels, migrations.RunPython.noop)]
