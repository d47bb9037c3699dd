"""The bots of Liars Duel."""

from games.strategies.duel import easy

BY_LEVEL = {"easy": easy.choose}
