"""A first Liars Duel, on 4 health. The last round comes first."""

from django.utils.translation import gettext_lazy as _

from games.rules.duel.game import Duel
from games.rules.state import CALL
from games.web.learning.script import Lesson, Reveal, ScriptedRound, Turn

_FIRED_FIRST = Reveal(_("Her bet was true too, but yours was lower and fired first."))
_FIRED_SECOND = Reveal(
    _("Your raise left her bet the lower one, so it fired first. Drawing would have won.")
)

# You reach it on 1 health, and Belle on 1 to 3.
_LAST_STAND = ScriptedRound(
    "4C 4D 4S JD",
    "9C 9S QC AD",
    Turn(
        None,
        _("One more hit will finish you. Make a bet that is sure to finish her first."),
        {
            "3x4": Turn(
                "2x9",
                _("Belle bets two nines. The lower bet fires first, and the dead do not shoot."),
                {CALL: _FIRED_FIRST, "1xJ": _FIRED_SECOND},
            ),
            "2xJ": Turn(
                "1xQ",
                _(
                    "Belle bets one queen. Your shot needs a jack from her hand. Draw and "
                    "hope, or raise and let her fire first?"
                ),
                {
                    CALL: Reveal(_("You fired first, but she had no jack. Three fours were sure.")),
                    "1xK": Reveal(_("Her lower bet fired first. Three fours were your sure shot.")),
                },
            ),
        },
    ),
)

_BEHIND = ScriptedRound(
    "6C 6D 6S TC QD",
    "3D 8C 8D JS KS",
    Turn(
        None,
        _(
            "Hands shrink by a card each round, and whoever has less health opens. Belle "
            "has 3 left. Is there a bet that takes them all?"
        ),
        {
            "3x6": Turn(
                "2x8",
                _(
                    "Belle bets two eights, which would kill you. But the lower bet fires "
                    "first, and the dead do not shoot."
                ),
                {CALL: _FIRED_FIRST, "1xQ": _FIRED_SECOND},
            ),
            "1xQ": Turn(
                "1xK",
                _("Belle bets one king, the top of the track. Only more tokens can raise that."),
                {
                    CALL: Reveal(_("A hit each. Three sixes would have ended it."), _LAST_STAND),
                    "2xK": Reveal(_("Too few kings, and a false bet simply misses."), _LAST_STAND),
                },
            ),
        },
    ),
)

_LEVEL = ScriptedRound(
    "4C 6D 6S TC QD",
    "3D 8C 8D JS KS",
    Turn(
        "1x3",
        _(
            "Hands shrink by a card each round. Belle bets one three, and you cannot draw "
            "until you have bet too. Raise with more tokens, or a higher rank. She has 2 "
            "health left."
        ),
        {
            "2x6": Turn(
                "2x8",
                _(
                    "Belle moves up to two eights, which would kill you. But the lower bet "
                    "fires first, and the dead do not shoot."
                ),
                {CALL: _FIRED_FIRST, "1xQ": _FIRED_SECOND},
            ),
            "3x6": Reveal(
                _("She had no six, and a false bet simply misses. Two tokens were enough."),
                _LAST_STAND,
            ),
            "1xQ": Reveal(
                _("One token could not kill, so she dared to draw. Two sixes were a deadly bet."),
                _LAST_STAND,
            ),
        },
    ),
)

_BELLE_RAISES = _(
    "Belle raises to two sevens: a higher rank. From the third turn on you may DRAW, "
    "which shows the hands and fires both bets. Or raise, and your new bet replaces "
    "your old one."
)
_BOTH_HIT = Reveal(_("Both bets fired, and both were true. Each token took one health."), _LEVEL)
_OUTGUNNED = Reveal(
    _(
        "Both bets fired, and both were true. Each token takes one health, so her two beat "
        "your one."
    ),
    _BEHIND,
)

_FIRST = ScriptedRound(
    "3C 5D 5S 9C JD KS",
    "AC 4C 7D 7S 9D QS",
    Turn(
        None,
        _(
            "The hearts are a track, from ace up to king. Put one to three tokens on a "
            "rank to bet that both hands together hold at least that many. A true bet shoots away "
            "one of Belle’s health for each token. A false one misses."
        ),
        {
            "1x3": Turn("2x7", _BELLE_RAISES, {CALL: _OUTGUNNED, "2x9": _BOTH_HIT}),
            "2x5": Turn(
                "2x7", _BELLE_RAISES, {CALL: _BOTH_HIT, "2x9": _BOTH_HIT, "1xJ": _OUTGUNNED}
            ),
        },
    ),
)

LESSON = Lesson(
    Duel({"health": 4}, 2),
    teacher=_("Belle"),
    first_round=_FIRST,
    preset="duel",
    credit="learning/duel_credit.html",
    parting_words=_(
        "In a full duel you start with 6 health and may make any higher bet. If both "
        "outlive six rounds, more health wins."
    ),
)
