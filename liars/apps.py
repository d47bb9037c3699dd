from django.apps import AppConfig
from django.utils import translation

from games.rules.language import translate_with
from liars import environment
from liars.celery import make_app


class LiarsConfig(AppConfig):
    name = "liars"

    def ready(self) -> None:
        # Every process, a shell included, then wakes tasks through the right broker.
        make_app().set_default()
        translate_with(translation)
        environment.warn_of_mistyped_names()
