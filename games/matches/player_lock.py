from accounts.models import Player


def lock_player(player: Player) -> Player:
    """The player as they are now, which a request's own copy may not be.

    It may be taken under a tournament's or a match's lock, and comes before a ladder's.
    """
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)
