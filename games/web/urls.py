from django.urls import include, path, re_path
from django.views.generic import TemplateView

from games.matches.models import ID_PATTERN
from games.rules.catalogue import GAMES
from games.web import lists, new_table, table, table_actions

_at_a_table = [
    path("updates", table.updates, name="updates"),
    path("move", table_actions.move, name="move"),
    path("resign", table_actions.resign, name="resign"),
    path("seen", table_actions.seen, name="seen"),
    path("chat", table_actions.say, name="chat"),
    path("join", table_actions.join, name="join"),
    path("leave", table_actions.leave, name="leave"),
    path("add-bot", table_actions.add_bot, name="add_bot"),
    path("start", table_actions.start, name="start"),
    path("rematch", table_actions.rematch, name="rematch"),
]

urlpatterns = [
    path("", lists.home, name="home"),
    path("lobby", lists.lobby, name="lobby"),
    path("players/<str:name>", lists.profile, name="profile"),
    path("new", new_table.new_table, name="new_table"),
    path("new/bot", new_table.play_bot, name="play_bot"),
    re_path(f"^m/(?P<match_id>{ID_PATTERN})$", table.page, name="table"),
    re_path(f"^m/(?P<match_id>{ID_PATTERN})/", include(_at_a_table)),
    *(
        path(
            f"rules/{key}",
            TemplateView.as_view(template_name=f"rules/{key}.html"),
            name=f"rules_{key}",
        )
        for key in GAMES
    ),
]
