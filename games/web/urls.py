from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import TemplateView

from games.matches.models import ID_PATTERN
from games.rules.catalogue import GAMES
from games.web import installable
from games.web.account import bot_account, notice_settings, own_data, time_settings
from games.web.ladders import rating
from games.web.lobby import invited, lists, new_table
from games.web.players import moderation, profile, relations
from games.web.table import moves, offers, pages, seating, showdowns, talk

_at_a_table: list[URLPattern | URLResolver] = [
    path("updates", pages.updates, name="updates"),
    path("mark", pages.check_mark, name="check_mark"),
    path("move", moves.move, name="move"),
    path("order", moves.order, name="order"),
    path("give-time", offers.give_time, name="give_time"),
    path("propose", offers.propose, name="propose"),
    path("answer", offers.answer, name="answer"),
    re_path(r"^chat/(?P<message_id>[0-9]{1,18})$", moderation.message, name="message"),
    path("resign", moves.resign, name="resign"),
    path("seen", showdowns.seen, name="seen"),
    re_path(r"^rounds/(?P<number>[0-9]{1,4})$", showdowns.past_round, name="past_round"),
    path("chat", talk.say, name="chat"),
    path("chat/read", talk.read, name="read_talk"),
    path("join", seating.join, name="join"),
    path("sign-up", invited.SignUp.as_view(), name="table_sign_up"),
    path("sign-in", invited.SignIn.as_view(), name="table_sign_in"),
    path("leave", seating.leave, name="leave"),
    path("add-bot", seating.add_bot, name="add_bot"),
    path("start", seating.start, name="start"),
    path("", include("games.web.review.urls")),
    path("rating", rating.page, name="rating"),
    path("rematch", seating.rematch, name="rematch"),
]

_account = [
    path("time/", time_settings.page, name="time_settings"),
    path("time/vacation/", time_settings.vacation, name="vacation"),
    path("notices/", notice_settings.page, name="notice_settings"),
    path("notices/push/", notice_settings.subscribe, name="subscribe"),
    path("notices/push/remove/", notice_settings.remove_device, name="remove_device"),
    path("bot/", bot_account.page, name="bot_account"),
    path("people/", relations.people, name="people"),
    path("data/", own_data.page, name="own_data"),
    path("data/download/", own_data.download, name="download_data"),
]

urlpatterns = [
    path("", lists.home, name="home"),
    path("lobby", lists.lobby, name="lobby"),
    path("", include("games.web.rooms.urls")),
    path("", include("games.web.guests.urls")),
    path("", include("games.web.clubs.urls")),
    path("", include("games.web.ladders.urls")),
    path("", include("games.web.tournaments.urls")),
    path("", include("games.web.learning.urls")),
    path("players/<str:name>", profile.page, name="profile"),
    path("players/<str:name>/relation", relations.relate, name="relate"),
    path("players/<str:name>/report", moderation.player, name="report"),
    path("accounts/", include(_account)),
    re_path("^unsubscribe/(?P<key>[0-9a-f]{32})$", notice_settings.unsubscribe, name="unsubscribe"),
    re_path(r"^talk/(?P<message_id>[0-9]{1,18})$", moderation.party_message, name="party_message"),
    path("moderation", moderation.queue, name="moderation"),
    path("manifest.webmanifest", installable.manifest, name="manifest"),
    path("service-worker.js", installable.service_worker, name="service_worker"),
    path("new", new_table.new_table, name="new_table"),
    path("new/estimate", new_table.estimate, name="estimate"),
    path("new/bot", new_table.play_bot, name="play_bot"),
    re_path(f"^m/(?P<match_id>{ID_PATTERN})$", pages.page, name="table"),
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
