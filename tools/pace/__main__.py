"""Rewrites figures.json, and prints the figures behind docs/playing.md. It takes some minutes."""

from tools.pace import measuring, report

if __name__ == "__main__":
    measuring.write({**measuring.measure_poker(), **measuring.measure_duel()})
    for table in report.tables():
        print(table, end="\n\n", flush=True)
