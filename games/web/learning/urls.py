from django.urls import path
from django.views.generic import TemplateView

from games.web.learning import explorer, guided

urlpatterns = [
    path("odds", explorer.poker, name="odds_poker"),
    path("odds/duel", explorer.duel, name="odds_duel"),
    path("learn", TemplateView.as_view(template_name="learning/index.html"), name="learn"),
    *(
        path(f"learn/{key}", guided.page, {"lesson": lesson}, name=f"learn_{key}")
        for key, lesson in guided.LESSONS.items()
    ),
]
