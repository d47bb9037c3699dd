"""The bots of Liars Duel."""

from games.strategies.duel import easy, medium

BY_LEVEL = {"easy": easy.choose, "medium": medium.choose}
