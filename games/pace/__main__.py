"""Rewrites the figures, then prints the tables for the docs. It takes some minutes."""

from games.pace import figures, report
from games.pace.measure import measure

if __name__ == "__main__":
    figures.write(measure())
    for table in report.tables():
        print(table, end="\n\n", flush=True)
