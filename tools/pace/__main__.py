"""Rewrites figures.json. It takes some minutes."""

from games.engine.length import figures
from tools.pace import measuring

if __name__ == "__main__":
    measured = {**measuring.measure_poker(), **measuring.measure_duel()}
    # The lines start from the other figures for poker, so those are written first. The old
    # lines stay meanwhile, because the site's forms fail without any.
    measuring.write({**figures.load(), **measured})
    measuring.write({**measured, **measuring.measure_poker_lines()})
