from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class OpsConfig(AppConfig):
    name = "liars.ops"
    label = "health"
    verbose_name = pgettext_lazy("of the site", "Health")
