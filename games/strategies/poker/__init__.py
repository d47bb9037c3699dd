"""The bots of Liar's Poker."""

from games.strategies.poker import easy

BY_LEVEL = {"easy": easy.choose}
