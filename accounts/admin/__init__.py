from accounts.admin import players

__all__ = ["players"]
