"""Every route, with what each visitor gets from it. A new route needs a case here."""

from tests.security.routes import accounts, admin, api, events, guest_pages, rooms, tables

CASES = [*tables.CASES, *rooms.CASES, *events.CASES, *accounts.CASES, *api.CASES, *admin.CASES]
CASES += guest_pages.CASES
