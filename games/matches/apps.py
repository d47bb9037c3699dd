from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from games.matches import sign_outs  # It needs the models.

        sign_outs.connect()
