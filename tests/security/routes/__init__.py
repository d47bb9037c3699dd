"""Every route, with what each visitor gets from it. A new route needs a case here."""

from tests.security.routes import accounts, admin, api, events, tables

CASES = [*tables.CASES, *events.CASES, *accounts.CASES, *api.CASES, *admin.CASES]
