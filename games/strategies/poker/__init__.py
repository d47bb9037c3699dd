"""The bots of Liar's Poker."""

from games.strategies.poker import easy, hard, medium

BY_LEVEL = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}
