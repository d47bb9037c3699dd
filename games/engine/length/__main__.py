"""Rewrites the figures, then prints the tables for the docs. It takes some minutes."""

from games.engine.length import figures, report
from games.engine.length.game_models import model_of
from games.rules.catalogue import GAMES

if __name__ == "__main__":
    models = filter(None, map(model_of, GAMES))
    figures.write({name: rows for model in models for name, rows in model.measure().items()})
    for table in report.tables():
        print(table, end="\n\n", flush=True)
