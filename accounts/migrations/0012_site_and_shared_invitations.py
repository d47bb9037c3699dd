from typing import Any

from django.conf import settings
from django.db import migrations, models

import accounts.models.site


def count_uses(apps: Any, schema_editor: Any) -> None:
    used = apps.get_model("accounts", "SignUpInvitation").objects.exclude(used_by=None)
    for invitation in used:
        invitation.newcomers.add(invitation.used_by_id)
    used.update(uses=1)
    if schema_editor.connection.vendor == "postgresql":
        # It alters no table whose foreign keys still wait to be checked.
        schema_editor.connection.check_constraints()


def name_one_newcomer(apps: Any, schema_editor: Any) -> None:
    """Going back, so that no used invitation works again."""
    for invitation in apps.get_model("accounts", "SignUpInvitation").objects.exclude(uses=0):
        invitation.used_by = invitation.newcomers.first()
        invitation.save()
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_clubs"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        default="Liars",
                        max_length=40,
                        validators=[
                            accounts.models.site.validate_one_line,
                            accounts.models.site.validate_plain_in_a_header,
                        ],
                        verbose_name="name",
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[accounts.models.site.validate_one_line],
                        verbose_name="contact",
                    ),
                ),
                (
                    "welcome",
                    models.TextField(blank=True, max_length=2000, verbose_name="welcome text"),
                ),
                ("terms", models.TextField(blank=True, max_length=20000, verbose_name="terms")),
                (
                    "requires_sign_in",
                    models.BooleanField(
                        default=False, verbose_name="require sign-in to see anything"
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.AddField(
            model_name="signupinvitation",
            name="most_uses",
            field=models.PositiveSmallIntegerField(default=1, verbose_name="accounts allowed"),
        ),
        migrations.AddField(
            model_name="signupinvitation",
            name="newcomers",
            field=models.ManyToManyField(
                related_name="+", to=settings.AUTH_USER_MODEL, verbose_name="used by"
            ),
        ),
        migrations.AddField(
            model_name="signupinvitation",
            name="uses",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="accounts made"),
        ),
        migrations.RunPython(count_uses, name_one_newcomer),
        migrations.RemoveField(
            model_name="signupinvitation",
            name="used_by",
        ),
    ]
