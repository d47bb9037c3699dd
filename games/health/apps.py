from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class HealthConfig(AppConfig):
    name = "games.health"
    verbose_name = pgettext_lazy("of the site", "Health")
