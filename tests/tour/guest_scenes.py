"""A guest's own pages."""

from django.test import Client

from accounts import guests
from tests.security.world import PASSWORD
from tests.support import tables
from tests.tour.visit import Visit


def guest_visits(world):
    guest, client = guests.create_guest("8W" * 15, world.now), Client()
    client.force_login(guest)
    world.sessions["seated guest"] = client.session.session_key
    tables.start(world.extra, guest, private=True)
    for path in ("guest", "notices", "data", "signup", "login", "logout"):
        yield Visit("seated guest", f"/accounts/{path}/")
    yield Visit("seated guest", "/accounts/tokens/")
    yield Visit("seated guest", "/accounts/guest/", "code=1")
    yield Visit("seated guest", "/accounts/guest/move/", "")
    yield Visit("seated guest", f"/move/{world.names['move_link']}")
    yield Visit("seated guest", "/accounts/login/", f"login=extra&password={PASSWORD}")
