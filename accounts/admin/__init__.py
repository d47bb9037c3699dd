from accounts.admin import entrance, invitations, players

__all__ = ["entrance", "invitations", "players"]
