"""The rules of the games in plain Python. They know nothing of the site or the clock."""
