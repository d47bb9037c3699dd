"""Every route, with what each visitor gets from it. A new route needs a case here."""

from tests.security.routes import (
    accounts,
    admin,
    api,
    api_rooms,
    club_events,
    clubs,
    events,
    guest_pages,
    guest_profiles,
    rooms,
    tables,
)

CASES = [
    *tables.CASES,
    *rooms.CASES,
    *events.CASES,
    *clubs.CASES,
    *club_events.CASES,
    *accounts.CASES,
    *api.CASES,
    *api_rooms.CASES,
    *admin.CASES,
    *guest_pages.CASES,
    *guest_profiles.CASES,
]
