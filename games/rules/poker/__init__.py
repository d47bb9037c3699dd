"""Liar's Poker. The names exported here are public and stay stable."""

from games.rules.poker.bids import all_bids, parse_bid
from games.rules.poker.odds import probability
from games.rules.poker.order import beats, odds_order
from games.rules.poker.showdown import exists

__all__ = ["all_bids", "beats", "exists", "odds_order", "parse_bid", "probability"]
