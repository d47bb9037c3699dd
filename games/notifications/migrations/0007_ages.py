from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_coach"),
        ("notifications", "0006_channels_for_tournament_news"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="message",
            index=models.Index(
                condition=models.Q(("due_at__isnull", True)),
                fields=["created_at"],
                name="message_age",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(
                    ("due_at__isnull", True),
                    models.Q(("kind", "ended"), _negated=True),
                    models.Q(("kind", "vacation"), _negated=True),
                ),
                fields=["created_at"],
                name="notice_age",
            ),
        ),
    ]
