from django.urls import include, path

from games.web.rooms import door, hosting, playing, tv

_in_a_room = [
    path("room", door.the_room_itself, name="room_page"),
    path("tv", tv.page, name="room_tv"),
    path("deal", playing.deal, name="room_deal"),
    path("terms", playing.change_terms, name="room_terms"),
    path("chat", playing.say, name="room_chat"),
    path("sit-out", playing.sit_out, name="room_sit_out"),
    path("take-over", playing.take_over, name="room_take_over"),
    path("leave", playing.leave, name="room_leave"),
    path("lock", hosting.lock, name="room_lock"),
    path("change-code", hosting.change_code, name="room_change_code"),
    path("remove", hosting.remove, name="room_remove"),
    path("readmit", hosting.readmit, name="room_readmit"),
    path("skip", hosting.skip, name="room_skip"),
    path("give-back", hosting.give_back, name="room_give_back"),
    path("webhook", hosting.set_webhook, name="room_webhook"),
    path("stop", hosting.stop_play, name="room_stop"),
]

urlpatterns = [
    path("r", door.find_room, name="find_room"),
    path("r/new", door.open_room, name="open_room"),
    path("r/<str:code>", door.whats_on, name="room"),
    path("r/<str:code>/", include(_in_a_room)),
]
