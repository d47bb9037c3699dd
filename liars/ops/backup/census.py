from liars.ops.backup.schema import Models

_COUNTED = {
    "accounts_player": ("player", "players"),
    "matches_match": ("match", "matches"),
    "tournaments_tournament": ("tournament", "tournaments"),
}


def census(models: Models) -> str:
    """What a site holds, in words. Empty for a new site: all else belongs to some player."""
    counts = {name: models[name]._base_manager.count() for name in _COUNTED if name in models}
    return ", ".join(f"{n:,} {_COUNTED[name][n != 1]}" for name, n in counts.items() if n)
