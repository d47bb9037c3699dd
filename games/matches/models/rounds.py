"""What was dealt, and what was bid."""

from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.matches.models.play import Match
from games.rules.state import PlacedBid


class Round(models.Model):
    """One deal. `hands` is hidden: it leaves this app only through a view."""

    match = models.ForeignKey(Match, models.CASCADE, verbose_name=_("match"), related_name="rounds")
    number = models.PositiveSmallIntegerField(_("number"))
    opener = models.PositiveSmallIntegerField(_("opener"))
    hands = models.JSONField()
    board = models.JSONField(pgettext_lazy("cards on the table", "board"))
    health = models.JSONField(
        pgettext_lazy("of a seat", "health"), help_text=_("Each seat's, as the round began.")
    )
    # Rounds end out of number order, so a match counts its results from 1. A round that is thrown
    # in or dealt again has no ending, and the number of the result that closed it.
    result_number = models.PositiveSmallIntegerField(_("result number"), null=True)
    ending = models.CharField(_("ending"), max_length=12, blank=True)
    ended_by = models.PositiveSmallIntegerField(_("ended by"), null=True)
    loser = models.PositiveSmallIntegerField(_("loser"), null=True)
    went_out = models.PositiveSmallIntegerField(_("went out"), null=True)
    extra_cards = models.PositiveSmallIntegerField(_("extra cards"), default=0)
    # Set only by a call, which shows the cards. A player's figures are counted from these.
    called_seat = models.PositiveSmallIntegerField(_("called seat"), null=True)
    called_bid_was_true = models.BooleanField(_("called bid was true"), null=True)

    class Meta:
        verbose_name = pgettext_lazy("one deal", "round")
        verbose_name_plural = _("rounds")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="round_once")]

    def __str__(self) -> str:
        return _("Round %(number)s of %(match)s") % {"number": self.number, "match": self.match_id}

    @cached_property
    def placed_bids(self) -> tuple[PlacedBid, ...]:
        return tuple(PlacedBid(bid.seat, bid.code) for bid in self.bids.all())


class Bid(models.Model):
    round = models.ForeignKey(
        Round, models.CASCADE, verbose_name=pgettext_lazy("one deal", "round"), related_name="bids"
    )
    position = models.PositiveSmallIntegerField(_("position"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    code = models.CharField(_("code"), max_length=12)

    class Meta:
        verbose_name = _("bid")
        verbose_name_plural = _("bids")
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["round", "position"], name="bid_once")]

    def __str__(self) -> str:
        return self.code
