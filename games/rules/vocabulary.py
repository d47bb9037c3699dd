"""The English that a typed move may use in any game. None of it is translated.

A table of rewrites maps a regular expression, which matches whole words, to its replacement. A word
in capitals is a key for the readers, and may carry a size, as in TIMES:2. Nobody can type one.
"""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from games.rules.cards import RANKS, rank_index

Rewrites: TypeAlias = Mapping[str, str]


def _words(text: str) -> list[str]:
    return text.split()


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(words)})"


# Not translated: it is what is read.
_COUNTING = _words("""
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
""")
NUMBERS = {word: n for n, name in enumerate(_COUNTING, 1) for word in (name, str(n))}

# Not translated: from the two up to the ace.
_NAMES = (
    *("two deuce duce", "three trey", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack knave", "queen lady", "king cowboy", "ace"),
)
SINGULARS = {
    name: rank
    for rank, names in zip(RANKS, _NAMES, strict=True)
    for name in (*names.split(), rank.lower(), rank_index(rank).lower())
}
PLURALS = (
    {f"{name}s": rank for name, rank in SINGULARS.items()}
    | {"ducks": "2", "crabs": "3", "sailboats": "4", "nickels": "5", "sixes": "6", "snowmen": "8"}
    | {"dimes": "T", "hooks": "J", "fishhooks": "J", "jax": "J", "ladies": "Q", "dames": "Q"}
    | {"bullets": "A", "rockets": "A"}
)

# Not translated: it says nothing wherever it stands.
GLUE = _words("""
    of o the in at least card cards : um umm uh uhh er erm hm hmm ahh like just only all big little
    lovely whole old damn bloody fucking freaking
""")
# Not translated: it says nothing around a move. Between two ranks it may begin a second thought.
CHATTER = _words("""
    i im ive ill id we weve me my you youve youre u yall it its that thats this there theres here
    them em is are am be was will would can must have has got gotta gonna wanna want need think
    guess reckon believe suppose feel feeling know hold holding lets let do how what about on out
    somewhere so then now next first well anyway ok okay alright allright right fine yes yeah yep
    yup sure oh hey yo please pls plz thanks cheers maybe perhaps probably definitely certainly
    surely obviously clearly honestly basically literally seriously really total totally simply
    time hand table turn lol haha mate man dude bro buddy baby sir friend friends guys folks boys
    partner ya someone somebody minimum
""")
# Not translated: it says nothing around a move. Between two ranks it does begin a second bid.
BIDDING = _words("""
    raise raising raises reraise bid bidding bet betting wager say saying claim declare announce
    offer open opening make making go going bump push increase jump move take give gimme put place
    play try pick choose actually mean sorry
""")

NUMBER, RANK, PLURAL = any_of(NUMBERS), any_of(SINGULARS), any_of(PLURALS)
_LEAD_IN = f"(?:{any_of([*GLUE, *CHATTER, *BIDDING, 'and', 'up'])} )*"

# Not translated: several words that together say little, or that call.
SAYINGS = {
    "too|tu": "to",
    "pr": "pair",
    "hi": "high",
    "([0-9]+) s": r"\1s",
    f"to(?= {any_of([*BIDDING, 'call', 'challenge', 'draw', 'pull', 'have'])} )": "",
    "(?:go|going|try|settle) for|see (?:you|that|it|your bet|your bid)(?: and)?(?= raise)": "go",
    "for (?:me|you|sure|real|now|the win|starters)|as (?:well|always|usual)|thank you": "well",
    f"your turn|(?:over )?to you|beat that|final answer|for(?= {NUMBER} {PLURAL} )": "well",
    "on the board|in play|between us|to start|start with|in total|all ?together": "well",
    "(?:or|and) (?:better|higher|above|up|upwards?)": "",
    "b s|bull ?(?:shit|crap)|horse ?shit|bull|bs|call(?:s|ing|ed)|challenge|draw|liars?": "call",
    "nonsense|rubbish|bollocks|baloney|cheat(?:er)?|doubt|full of (?:it|shit)": "call",
    "(?:you|your|youre|you are|ur|the|that|thats a|its a|call) (?:bluff|bluffing|lying)": "call",
    "(?:dont|do not) (?:believe|buy) (?:you|it|that)|no way|prove it|pants on fire": "call",
    "show(?: your (?:cards|hand))?|lets see (?:them|em)|pull(?:ing)? (?:the )?trigger": "call",
    "call (?:your|that|the) (?:raise|bid|bet)|call your": "call",
    # "Raise to" never begins a run. "Raise to pair" may be dictation for "raise two pair".
    f"^{_LEAD_IN}{any_of([*BIDDING, 'up'])} {_LEAD_IN}to(?! pairs? (?!of))": "raise",
    f"^{_LEAD_IN}up": "raise",
    f"^{_LEAD_IN}to(?= {NUMBER} (?:{PLURAL}|x|pairs?|cards?) | an? )": "",
}

# Not translated: what dictation mishears, and the like. A move that needs one is asked about.
DOUBTS = {
    "won|juan": "one",
    "tree|free": "three",
    "fore?": "four",
    "fors|force": "fours",
    "pear|pare": "pair",
    "ate": "eight",
    "ates": "eights",
    f"^{_LEAD_IN}to": "two",
    f"({PLURAL}|and) to(?= {PLURAL} )": r"\1 two",
    "bluff|bluffing|lying|yeah right|(?:i|im|am) (?:a call|lie)": "call",
    "/|(?:and|with|plus)(?= $)": "",
}

# Not translated: the words that every game's reader needs to see.
KEYS = {
    "call|lies?": "CALL",
    f"(?!(?:9|10) x [0-9])({NUMBER}) (?:x|times|(?:of a )?kind(?: with)?|oak|or more)": r"TIMES:\1",
    f"(?:x|times) ({NUMBER})": r"TIMES:\1",
    "or more": "",
    "(?:an? )?high card|high": "HIGH:1",
    "(?:one )?single|lone": "TIMES:1",
    "(?:one |pocket )?pair|pairs|pocket|couple|double|brace": "TIMES:2",
    "trips?|triples?|triplets?|set": "TIMES:3",
    "quads?": "TIMES:4",
    "quints?": "TIMES:5",
    "and|n|with|plus": "AND",
}
