"""What a heading hints at. It never makes a column count, but it settles what values leave open."""

import re
from collections.abc import Iterable
from enum import Enum, auto


class Hint(Enum):
    USERNAME = auto()
    PLAYER = auto()
    NAME = auto()
    REAL_NAME = auto()
    EMAIL = auto()
    SEED = auto()
    # Whoever or whatever stands there is not the row's player: a partner, a referrer, a town.
    NOT_THE_PLAYER = auto()
    OTHER = auto()


_PERSON = "(?:player|participant|entrant|member|competitor|attendee)s?"
# For words run together, as in "PlayerEmail".
_WHOSE = f"(?:your|liars|site|user|{_PERSON})?"
# Not translated: patterns of whole words, anywhere in a heading. The first match wins.
_WORDS = {
    # A question may go on to mention somebody else, as in "Your email, for the captain".
    "your (?:own |site |liar ?s (?:poker )?)?user ?name": Hint.USERNAME,
    "your (?:own )?e? ?mail|e?mail you": Hint.EMAIL,
    r"partner|refer\w*|parent|guardian|emergency|captain|coach|(?<!the )organi[sz]er|friend"
    r"|(?:buyer|purchaser)(?! e ?mail)|opponent|team ?mate|inviter|\w+ed by(?! you\b)"
    r"|whom? (?:\w+ed|told|(?:would|do) you)|you hear|bringing|anything else"
    "|empfohlen|parrain": Hint.NOT_THE_PLAYER,
    "discord|twitter|twitch|instagram|telegram|lichess|steam|seed id": Hint.OTHER,
    # An account there is often called as it is here, but not always.
    "challonge user ?name": Hint.PLAYER,
    "seed(?:s|ing|no|nr|num|number)?|setz(?:liste|platz|ung)|tête de série"
    "|cabeza de serie": Hint.SEED,
    # Microsoft Forms adds a digit to a question that is called like one of its own columns.
    rf"{_WHOSE}user ?name[s\d]?|^users?$|handles?|(?:login|account|screen|site) ?names?"
    "|(?<!last )(?:login|account)s?$|pseudo|benutzer(?:name)?|utilisateur|usu[aá]rio"
    "|utente|gebruikersnaam|användarnamn|bru[kg]ernavn|käyttäjä(?:nimi|tunnus)|użytkownika?"
    "|логин|пользователя|ユーザー名|用户名": Hint.USERNAME,
    "name or e? ?mail": Hint.PLAYER,
    rf"{_WHOSE}e?mail(?:[s\d]|id|add?r\w*)?|courriel|correo|e ?post|почта"
    "|メールアドレス|邮箱": Hint.EMAIL,
    "(?:real|first|last|given|family|middle|sur|fore|vor|nach) ?name|^first$|^last$|prénom"
    "|apellidos?|cognome|voornaam|achternaam|fornavn|förnamn|etunimi|imię|фамилия": Hint.REAL_NAME,
    f"^(?:{_PERSON}(?: [12])?|player ?name|nick|alias|spieler|teilnehmer|joueurs?|jugador(?:es)?"
    "|jogador|giocatore|speler|spelare|spiller|pelaaja|gracz|игрок)$"
    "|nickname|spielername|gamer ?tag|^ign$|(?:liar ?s(?: poker| duel)?|in ?game) name"
    "|name at the table|(?:on|bei|sur) liar ?s|on (?:the|this) site": Hint.PLAYER,
    "^(?:club|team|city|town|country|school|notes?|comments?|tags|role)(?: name)?$"
    "|(?:status|type|code)$|ticket|rsvp|attending": Hint.NOT_THE_PLAYER,
    r"(?:full|display)?name[s\d]?|nom|nombre|nome|naam|namn|navn|nimi"
    "|имя|名前|姓名": Hint.NAME,
    "^(?:no|place|position|rank|points|score|rating|elo|rtg|phone|paid|timestamp|contact)$"
    r"|\w*id$|^order|response$": Hint.OTHER,
}
_PATTERNS = {re.compile(rf"\b(?:{words})\b"): hint for words, hint in _WORDS.items()}
_PLAIN = re.compile(
    rf"(?:your |phase |{_PERSON} )?(?:e? ?mail(?: ?add?ress?e?)?\d?|seed(?:s|ing)?)"
)
_LONGEST_HEADING = 200


def hint_of(heading: str) -> Hint | None:
    # "@player" is how a list names the user of that name.
    if len(heading) > _LONGEST_HEADING or heading.startswith("@"):
        return None
    words = _words_of(heading)
    return next((hint for pattern, hint in _PATTERNS.items() if pattern.search(words)), None)


def hints_of(headings: Iterable[str]) -> set[Hint]:
    return set(filter(None, map(hint_of, headings)))


def is_plain(heading: str) -> bool:
    """Such as "Email" beside "Work email", or "Seed" beside "Pool seed"."""
    return bool(_PLAIN.fullmatch(_words_of(heading[:_LONGEST_HEADING])))


def _words_of(heading: str) -> str:
    return " ".join(re.sub(r"\(.*?\)|[\W_]", " ", heading.lower()).split())
