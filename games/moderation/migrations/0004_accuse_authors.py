from django.apps.registry import Apps
from django.db import migrations, models


def accuse_authors(apps: Apps, schema_editor: object) -> None:
    said = apps.get_model("matches", "ChatMessage").objects.filter(pk=models.OuterRef("message"))
    reports = apps.get_model("moderation", "Report").objects
    reports.update(accused=models.Subquery(said.values("author")))


class Migration(migrations.Migration):
    """On its own, since PostgreSQL alters no table whose new values it has yet to check."""

    dependencies = [("moderation", "0003_reports_of_players")]

    operations = [migrations.RunPython(accuse_authors, migrations.RunPython.noop)]
