from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import migrations

from accounts.encryption import SECRET_FIELDS, decrypt, encrypt


def rewrite(change: Callable[[str], str | None], apps: Any, schema_editor: Any) -> None:
    for factor in apps.get_model("mfa", "Authenticator").objects.all():
        field = SECRET_FIELDS[factor.type]
        factor.data[field] = change(factor.data[field]) or factor.data[field]
        factor.save(update_fields=["data"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_labels"), ("mfa", "0003_authenticator_type_uniq")]
    operations = [migrations.RunPython(partial(rewrite, encrypt), partial(rewrite, decrypt))]
