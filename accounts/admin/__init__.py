from accounts.admin import entrance, invitations, players, site

__all__ = ["entrance", "invitations", "players", "site"]
