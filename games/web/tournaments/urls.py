from django.urls import URLPattern, URLResolver, include, path, re_path

from games.web.tournaments import (
    desk,
    entrants,
    pages,
    playing,
    repeating,
    rosters,
    rulings,
    setting_up,
)

_at_the_desk = [
    path("settings", setting_up.settings, name="tournament_settings"),
    path("repeats", repeating.plan, name="tournament_repeats"),
    path("club", entrants.call_club, name="tournament_whole_club"),
    path("organisers", desk.organisers, name="tournament_organisers"),
    path("review", desk.review, name="tournament_review"),
    path("players", entrants.players, name="tournament_field"),
    path("players/<str:name>", entrants.player, name="tournament_entrant"),
    path("roster", rosters.import_roster, name="tournament_roster"),
    re_path("^tables/(?P<number>[0-9]{1,15})$", rulings.table, name="tournament_ruling"),
]

_in_a_tournament: list[URLPattern | URLResolver] = [
    path("pairings", pages.pairings, name="tournament_pairings"),
    path("cross-table", pages.cross_table, name="tournament_cross_table"),
    path("bracket", pages.bracket, name="tournament_bracket"),
    path("log", pages.log, name="tournament_log"),
    path("players/<str:name>", pages.card, name="tournament_card"),
    re_path(
        r"^(?P<part>standings|results)\.(?P<kind>csv|json)$", pages.export, name="tournament_export"
    ),
    path("next", playing.next_match, name="tournament_next"),
    path("entry", playing.entry, name="tournament_entry"),
    re_path("^invitation/(?P<key>[0-9a-f]{32})$", playing.invitation, name="tournament_invitation"),
    path("desk", desk.front, name="tournament_desk"),
    path("desk/", include(_at_the_desk)),
]

urlpatterns = [
    path("tournaments", pages.index, name="tournaments"),
    path("tournaments/new", setting_up.create, name="new_tournament"),
    path("tournaments/new/estimate", setting_up.estimate, name="tournament_estimate"),
    path("tournaments/<slug:slug>", pages.front, name="tournament"),
    path("tournaments/<slug:slug>/", include(_in_a_tournament)),
]
