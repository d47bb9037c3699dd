"""The sentences that say why a bid is not allowed."""

from games.rules.english import NUMBERS, capitalised, with_article
from games.rules.poker.bids import Bid, all_bids, deck_can_make
from games.rules.poker.odds import probability
from games.rules.poker.order import beats
from games.rules.poker.words import family_name, shape, words


def why_unavailable(bid: Bid, cards_in_play: int, wild_twos: bool) -> str | None:
    if wild_twos and bid.names_twos:
        return "Twos are wild at this table, so a bid cannot name them."
    if not deck_can_make(bid, wild_twos):
        return f"The whole deck cannot make {words(bid)}{'' if wild_twos else ' without wilds'}."
    if bid.size > cards_in_play:
        return f"That bid takes {bid.size} cards, and only {cards_in_play} are in play."
    return None


def why_no_classic_raise(new: Bid, old: Bid, wild_twos: bool) -> str:
    sizes_that_would = (
        bid.size
        for bid in all_bids(wild_twos=wild_twos)
        if family_name(bid) == family_name(new) and beats(bid, old)
    )
    needed = min(sizes_that_would, default=0)
    if needed <= new.size:
        return f"{capitalised(words(new))} does not beat {words(old)}."
    one_rank = new.is_groups and len(new.needs) == 1
    subject = "A hand of one rank" if one_rank else capitalised(with_article(family_name(new)))
    target = words(old) if family_name(new) == family_name(old) else shape(old)
    return f"{subject} needs {NUMBERS[needed]} cards to beat {target}."


def why_no_odds_raise(new: Bid, old: Bid, cards_in_play: int, wild_twos: bool) -> str:
    if new == old:
        return f"{capitalised(words(new))} is the bid already. Raise it or call."
    new_chance, old_chance = (
        probability(bid, cards_in_play=cards_in_play, wild_twos=wild_twos) for bid in (new, old)
    )
    if new_chance == old_chance:
        return f"{capitalised(words(new))} is as likely as {words(old)}, and ranks lower."
    return (
        f"Among {cards_in_play} cards, {words(new)} is likelier than {words(old)}, "
        "so at true odds it is no raise."
    )
