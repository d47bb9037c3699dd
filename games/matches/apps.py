from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MatchesConfig(AppConfig):
    name = "games.matches"
    verbose_name = _("Matches")

    def ready(self) -> None:
        from games.matches import sign_outs  # It needs the models.

        sign_outs.connect()
