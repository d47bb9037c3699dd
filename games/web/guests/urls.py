from django.urls import path, re_path

from games.web.guests import moving, own_page, taking_along

urlpatterns = [
    path("accounts/guest/", own_page.page, name="guest_page"),
    path("accounts/guest/move/", moving.make_link, name="move_out"),
    path("accounts/guest/take-along/", taking_along.page, name="take_along"),
    re_path(
        "^move/(?P<guest_id>[0-9]{1,18})/(?P<key>[0-9a-f]{32})$", moving.move_in, name="move_in"
    ),
]
