from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0005_former_accounts"),
    ]

    operations = [
        migrations.AddField(
            model_name="formeraccount",
            name="connections",
            field=models.TextField(blank=True),
        ),
    ]
