from games.rules.house_rules import ChoiceRule, WordingRule

HOUSE_RULES = (
    ChoiceRule("wild_twos", "Wild cards", True, {True: "Twos are wild", False: "Nothing is wild"}),
    ChoiceRule(
        "board",
        "Face-up cards",
        0,
        {0: "No cards face up"} | {size: f"{size} cards lie face up for all" for size in (3, 4, 5)},
    ),
    ChoiceRule(
        "order",
        "Order of bids",
        "classic",
        {"classic": "Bids rank as in poker", "odds": "Bids rank by their true odds"},
    ),
    ChoiceRule(
        "start_cards",
        "First hand",
        2,
        {size: f"Start with {size} card{'s' * (size > 1)}" for size in range(1, 5)},
    ),
    ChoiceRule(
        "out_at", "Going out", 6, {size: f"Out on reaching {size} cards" for size in range(2, 9)}
    ),
    ChoiceRule(
        "ending",
        "End of the match",
        "last_standing",
        {
            "last_standing": "Play until one player is left",
            "first_out": "The first player out ends the match",
        },
    ),
    WordingRule("forfeits", {"card": "Forfeit for taking a card", "out": "Forfeit for going out"}),
)
