from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "games.moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from games.moderation import former_accounts  # It needs the models.

        former_accounts.connect()
