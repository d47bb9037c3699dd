from games.rules.house_rules import ChoiceRule, PresetRules, WordingRule
from games.rules.language import gettext_lazy as _
from games.rules.language import ngettext_lazy, pgettext_lazy

HOUSE_RULES = (
    ChoiceRule(
        "wild_twos", _("Wild cards"), True, {True: _("Twos are wild"), False: _("Nothing is wild")}
    ),
    ChoiceRule(
        "board",
        _("Face-up cards"),
        0,
        {0: _("No cards face up")}
        | {
            size: ngettext_lazy(
                "%(count)d card lies face up for all", "%(count)d cards lie face up for all", size
            )
            for size in (3, 4, 5)
        },
    ),
    ChoiceRule(
        "order",
        _("Order of bids"),
        "classic",
        {"classic": _("Bids rank as in poker"), "odds": _("Bids rank by their true odds")},
    ),
    ChoiceRule(
        "start_cards",
        _("First hand"),
        2,
        {
            size: ngettext_lazy("Start with %(count)d card", "Start with %(count)d cards", size)
            for size in range(1, 5)
        },
    ),
    ChoiceRule(
        "out_at",
        _("Going out"),
        6,
        {
            size: ngettext_lazy(
                "Out on reaching %(count)d card", "Out on reaching %(count)d cards", size
            )
            for size in range(2, 9)
        },
    ),
    ChoiceRule(
        "ending",
        _("End of the match"),
        "last_standing",
        {
            "last_standing": _("Play until one player is left"),
            "first_out": _("The first player out ends the match"),
        },
    ),
    ChoiceRule(
        "open_rounds",
        _("Rounds at once"),
        1,
        {1: _("One round at a time")}
        | {
            count: ngettext_lazy("%(count)d round at once", "%(count)d rounds at once", count)
            for count in range(2, 5)
        },
    ),
    WordingRule(
        "forfeits", {"card": _("Forfeit for taking a card"), "out": _("Forfeit for going out")}
    ),
)

PRESETS = {
    "classic": PresetRules(
        pgettext_lazy("preset", "Classic"), _("Twos are wild. Out at your sixth card."), {}
    ),
    "quick": PresetRules(
        pgettext_lazy("preset", "Quick"), _("Lose two rounds and you are out."), {"out_at": 4}
    ),
    "holdem": PresetRules(
        pgettext_lazy("preset", "Hold’em"), _("Three cards lie face up for all."), {"board": 3}
    ),
    "odds": PresetRules(
        pgettext_lazy("preset", "True odds"),
        _("Any less likely hand is a raise."),
        {"order": "odds"},
    ),
}
