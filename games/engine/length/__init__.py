"""How long a match takes, from simulated play. `make pace` measures it again."""

from games.engine.length.estimate import expected_moves, shorter_preset

__all__ = ["expected_moves", "shorter_preset"]
