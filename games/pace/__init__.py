"""How long a match takes, from simulated play. `python -m games.pace` measures it again."""

from games.pace.estimate import expected_moves, shorter_preset

__all__ = ["expected_moves", "shorter_preset"]
