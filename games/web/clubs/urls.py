from django.urls import include, path

from games.web.clubs import desk, pages

_in_a_club = [
    path("desk", desk.members, name="club_desk"),
    path("desk/log", desk.log, name="club_desk_log"),
]

urlpatterns = [
    path("clubs/<slug:slug>", pages.page, name="club"),
    path("clubs/<slug:slug>/", include(_in_a_club)),
]
