from django.urls import include, path, re_path

from games.web.clubs import calendar, desk, founding, inviting, joining, news, pages, rosters

_in_a_club = [
    path("members", pages.members, name="club_members"),
    path("join", joining.join, name="club_join"),
    path("join/<str:key>", joining.link, name="club_link"),
    path("leave", joining.leave, name="club_leave"),
    path("announcements", news.archive, name="club_announcements"),
    path("calendar", calendar.page, name="club_calendar"),
    path("calendar.ics", calendar.open_feed, name="club_open_calendar"),
    re_path(r"^calendar/(?P<key>[0-9a-f]{32})\.ics$", calendar.own_feed, name="club_own_calendar"),
    path("desk/news", news.desk, name="club_desk_news"),
    path("desk", desk.members, name="club_desk"),
    re_path(r"^desk/members/(?P<number>[0-9]{1,18})$", desk.member, name="club_desk_member"),
    path("desk/invite", inviting.page, name="club_desk_invite"),
    path("desk/roster", rosters.page, name="club_desk_roster"),
    path("desk/room", founding.open_room, name="club_open_room"),
    path("desk/settings", desk.settings, name="club_desk_settings"),
    path("desk/log", desk.log, name="club_desk_log"),
]

urlpatterns = [
    path("clubs", pages.index, name="clubs"),
    path("clubs/new", founding.create, name="new_club"),
    path("r/<str:code>/club", founding.promote, name="room_promote"),
    path("clubs/<slug:slug>", pages.page, name="club"),
    path("clubs/<slug:slug>/", include(_in_a_club)),
]
