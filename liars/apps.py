from django.apps import AppConfig

from liars.celery import make_app


class LiarsConfig(AppConfig):
    name = "liars"

    def ready(self) -> None:
        # Every process, a shell included, then wakes tasks through the right broker.
        make_app().set_default()
