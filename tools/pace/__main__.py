"""Rewrites figures.json. It takes some minutes."""

from tools.pace import measuring

if __name__ == "__main__":
    # The lines start from the other figures for poker, so those are written first.
    measured = {**measuring.measure_poker(), **measuring.measure_duel()}
    measuring.write(measured)
    measuring.write({**measured, **measuring.measure_poker_lines()})
