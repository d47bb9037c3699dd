from django.urls import include, path, re_path

from games.matches.models import ID_PATTERN
from games.web.ladders import creating, desk, playing, rating, records, standings

_SEASON = "seasons/(?P<number>[0-9]{1,4})"

_on_a_ladder = [
    path("standings.csv", standings.as_csv, name="standings_csv"),
    path("me", standings.jump_to_me, name="jump_to_me"),
    path("results", records.latest_results, name="results"),
    path("players/<str:name>", records.member, name="member"),
    path("seasons", records.seasons, name="seasons"),
    re_path(f"^{_SEASON}$", records.season, name="season"),
    re_path(rf"^{_SEASON}\.csv$", standings.as_csv, name="season_csv"),
    path("join", playing.join, name="join_ladder"),
    path("leave", playing.leave, name="leave_ladder"),
    path("keep-going", playing.keep_going, name="keep_going"),
    path("play", playing.play_searcher, name="play_searcher"),
    path("challenge", playing.challenge, name="challenge"),
    path("desk", desk.settings, name="desk"),
    path("desk/members", desk.members, name="desk_members"),
    path("desk/matches", desk.matches, name="desk_matches"),
    re_path(f"^desk/matches/(?P<match_id>{ID_PATTERN})$", rating.award, name="desk_award"),
    path("desk/end-season", desk.end_season, name="desk_end_season"),
    path("desk/report", desk.report, name="desk_report"),
    path("desk/log", desk.log, name="desk_log"),
]

urlpatterns = [
    path("ladders", standings.index, name="ladders"),
    path("ladders/new", creating.create, name="new_ladder"),
    path("ladders/<slug:slug>", standings.page, name="ladder"),
    path("ladders/<slug:slug>/", include(_on_a_ladder)),
]
