"""A first match of Liar's Poker. Two lost rounds put a player out. The last round comes first."""

from django.utils.translation import gettext_lazy as _

from games.rules.poker.game import Poker
from games.rules.state import CALL
from games.web.learning.script import Lesson, Reveal, ScriptedRound, Turn

_DECIDER_THAT_DOC_OPENS = ScriptedRound(
    "AS AD 6C",
    "TH JC 4S",
    Turn(
        "straight5:K",
        _(
            "Whoever loses this round is out. Doc claims a straight: 9, 10, J, Q and K. "
            "How many of those do you hold, and how many could he?"
        ),
        {
            CALL: Reveal(_("You held none of the five, and his three cards could not make them.")),
            "flush5:S": Reveal(
                _(
                    "A flush does beat a straight, but raising let Doc off. His three "
                    "cards could never have made five: that was the time to call."
                )
            ),
        },
    ),
)

_DECIDER_THAT_YOU_OPEN = ScriptedRound(
    "7S 7D AC",
    "KD KC 4H",
    Turn(
        None,
        _(
            "Whoever loses this round is out. Open with what you are sure of, and hear "
            "what Doc says."
        ),
        {
            "2x7": Turn(
                "2xK",
                _(
                    "Doc says two kings, and he may well have them. Bids climb as in "
                    "poker: pair, two pair, three of a kind. Can you use his cards?"
                ),
                {
                    "2xK+2x7": Reveal(_("His kings and your sevens. You bid on what he told you.")),
                    "3x7": Reveal(_("Doc had no seven. He told you of kings: two pair was there.")),
                    CALL: Reveal(_("He had them. With your sevens, two pair was there to be bid.")),
                },
            ),
            "3x7": Reveal(_("That needed a seven or a two from Doc. Two sevens could not lose.")),
        },
    ),
)

_AHEAD = ScriptedRound(
    "QH 2C",
    "QS 8D 8C",
    Turn(
        None,
        _(
            "Twos are wild: a two is whatever card a bid needs. So you hold two queens "
            "already. Doc has three cards now, and a fourth puts him out. You open."
        ),
        {
            "2xQ": Turn(
                "3x8",
                _(
                    "Doc says three eights. Careful: your wild two counts for his bids "
                    "too. For three queens, he need only hold a queen or a wild."
                ),
                {
                    "3xQ": Reveal(
                        _(
                            "Your queen, his queen and the wild two. The bid was true, so "
                            "the caller lost."
                        )
                    ),
                    CALL: Reveal(
                        _("Your own two made his third eight. Holding a wild, be slow to call."),
                        _DECIDER_THAT_DOC_OPENS,
                    ),
                },
            ),
            "3xQ": Reveal(
                _(
                    "Bold, and it paid: your queen, his queen and the wild two. The bid "
                    "was true, so the caller lost."
                )
            ),
            "4xQ": Reveal(
                _("Even with the wild, that needed two of his three cards. Start low, and listen."),
                _DECIDER_THAT_DOC_OPENS,
            ),
        },
    ),
)

_BEHIND = ScriptedRound(
    "JD 2S 5H",
    "9C 4H",
    Turn(
        "2x9",
        _(
            "You have three cards now, and a fourth puts you out. Doc says two nines. Twos "
            "are wild: yours is whatever card a bid needs, his bid or yours."
        ),
        {
            "2xJ": Reveal(
                _(
                    "Your jack and your wild two made the pair. The bid was true, so the "
                    "caller lost."
                ),
                _DECIDER_THAT_YOU_OPEN,
            ),
            "3xJ": Reveal(
                _("Your jack and the wild made only two. Two jacks could not have lost.")
            ),
            CALL: Reveal(
                _("Your own two made his second nine. It could have been your second jack.")
            ),
        },
    ),
)

_FIRST = ScriptedRound(
    "KS 9D",
    "KH 7C",
    Turn(
        "1xK",
        _(
            "A bid claims a poker hand among all the cards in play, yours and Doc’s "
            "together. He says there is a king, so he probably has one. Raise with a "
            "higher hand, or call him a liar."
        ),
        {
            "2x9": Reveal(
                _(
                    "Doc had no nine, so the bidder lost. His king and yours would have "
                    "made a pair."
                ),
                _BEHIND,
            ),
            "2xK": Turn(
                "2xA",
                _(
                    "Doc raises to two aces. You cannot pass. You have no ace, so that "
                    "would take both his cards, and he spoke of a king. Do you believe him?"
                ),
                {
                    "3xK": Reveal(
                        _(
                            "There were only two kings, so the bidder lost. Doc was "
                            "bluffing: a call would have caught him."
                        ),
                        _BEHIND,
                    ),
                    CALL: Reveal(
                        _(
                            "Caught! A call shows every card. A false bid loses the round, "
                            "and the loser is dealt one more card from then on."
                        ),
                        _AHEAD,
                    ),
                },
            ),
            CALL: Reveal(
                _(
                    "The bid was true, so the caller lost. Your cards count too: with a "
                    "king of your own, it could not be false."
                ),
                _BEHIND,
            ),
        },
    ),
)

LESSON = Lesson(
    Poker({"out_at": 4}, 2),
    teacher=_("Doc"),
    first_round=_FIRST,
    preset="classic",
    parting_words=_(
        "In a full game, two to eight play, you may make any higher bid, and you are out "
        "at six cards."
    ),
)
