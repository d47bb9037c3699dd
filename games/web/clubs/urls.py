from django.urls import include, path, re_path

from games.web.clubs import calendar, desk, news, pages

_in_a_club = [
    path("announcements", news.archive, name="club_announcements"),
    path("calendar", calendar.page, name="club_calendar"),
    path("calendar.ics", calendar.open_feed, name="club_open_calendar"),
    re_path(r"^calendar/(?P<key>[0-9a-f]{32})\.ics$", calendar.own_feed, name="club_own_calendar"),
    path("desk/news", news.desk, name="club_desk_news"),
    path("desk", desk.members, name="club_desk"),
    path("desk/log", desk.log, name="club_desk_log"),
]

urlpatterns = [
    path("clubs/<slug:slug>", pages.page, name="club"),
    path("clubs/<slug:slug>/", include(_in_a_club)),
]
