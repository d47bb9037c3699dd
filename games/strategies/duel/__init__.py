"""The bots of Liars Duel."""

from games.strategies.duel import easy, hard, medium

BY_LEVEL = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}
