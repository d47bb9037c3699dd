"""The form that creates, copies or changes a tournament."""

from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import clubs
from accounts.models import Club, Player
from accounts.reasons import LONGEST_REASON
from games.engine import clocks
from games.engine.clocks import DAY, HOUR, MINUTE
from games.engine.formats import terms
from games.engine.formats.event import Format, TieBreak
from games.ladders import access
from games.ladders.models import Ladder
from games.rules.phrasing import one_line
from games.tournaments import settings
from games.tournaments.models import LONGEST_NAME, LONGEST_TEXT, Status, Tournament
from games.web.forms import GameForm, game_as_initial
from games.web.tournaments.glossary import FORMAT_SUMMARIES

_MOST_PLAYERS = max(terms.MOST_PLAYERS.values())
_STAGE_LENGTHS = (
    *(15 * MINUTE, 30 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR),
    *(days * DAY for days in (1, 2, 3, 4, 5, 7, 10, 14, 21, 28, 42, 60, 90, 180)),
)
_TIEBREAK_FIELDS = [f"tiebreak_{number}" for number in range(1, len(TieBreak) + 1)]
# What most organisers can leave alone, by the fold of the page that holds it.
_FOLDS = {
    "shape": ("stage_count", "cycles", "all_at_once", "best_of", "seats"),
    "entry": (
        *("by_invitation", "cap", "lowest_rating", "highest_rating"),
        *("starts_at", "check_in_hours"),
    ),
    "pace": (
        *("stage_seconds", "most_no_shows", "half_point_byes"),
        *("reviews_pairings", "allows_vacation"),
    ),
    "tiebreaks": _TIEBREAK_FIELDS,
}


def _optional_count(
    label: StrOrPromise,
    least: int,
    most: int,
    help_text: StrOrPromise = "",
    initial: int | None = None,
) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=most,
        required=False,
        help_text=help_text,
        initial=initial,
    )


def _switch(
    label: StrOrPromise, help_text: StrOrPromise, initial: bool = False
) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, initial=initial)


def _lengths(seconds: set[int]) -> list[tuple[object, str]]:
    return [(each, clocks.in_words(each)) for each in sorted(seconds)]


class TournamentForm(GameForm):
    """Most fields have the names of the model's."""

    name = forms.CharField(label=gettext_lazy("Name"), max_length=LONGEST_NAME)
    about = forms.CharField(
        label=gettext_lazy("Description (optional)"),
        max_length=LONGEST_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    format = forms.ChoiceField(choices=[(each.value, each) for each in Format], initial="swiss")
    stage_count = _optional_count(
        gettext_lazy("Stages"),
        1,
        terms.MOST_STAGES,
        gettext_lazy("Everyone plays once in each. Leave it empty to suit the number of players."),
    )
    cycles = forms.TypedChoiceField(
        label=gettext_lazy("Each pair meets"),
        choices={1: gettext_lazy("Once"), 2: gettext_lazy("Twice")},
        coerce=int,
        initial=1,
    )
    all_at_once = _switch(
        gettext_lazy("All stages at once"),
        gettext_lazy("Everyone plays all their matches side by side."),
    )
    best_of = forms.TypedChoiceField(
        label=gettext_lazy("Matches at each table of two"),
        choices={
            1: gettext_lazy("One"),
            3: gettext_lazy("Best of 3"),
            5: gettext_lazy("Best of 5"),
            7: gettext_lazy("Best of 7"),
        },
        coerce=int,
        initial=1,
    )
    allows_vacation = _switch(
        gettext_lazy("Vacations"),
        gettext_lazy("They stop a clock, but not a stage’s deadline."),
        True,
    )
    by_invitation = _switch(
        gettext_lazy("By invitation only"), gettext_lazy("Anyone can still watch.")
    )
    lowest_rating = _optional_count(gettext_lazy("Lowest rating"), 1, 4000)
    highest_rating = _optional_count(gettext_lazy("Highest rating"), 1, 4000)
    cap = _optional_count(
        gettext_lazy("Most players"), 2, _MOST_PLAYERS, gettext_lazy("The rest wait for a place.")
    )
    starts_at = forms.DateTimeField(
        label=gettext_lazy("Start"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    check_in_hours = _optional_count(
        gettext_lazy("Hours of check-in before it"),
        1,
        30 * 24,
        gettext_lazy("Players must then confirm that they are coming, or be left out."),
    )
    reviews_pairings = _switch(
        gettext_lazy("Review pairings"), gettext_lazy("Each stage waits until you publish it.")
    )
    most_no_shows = _optional_count(
        gettext_lazy("No-shows before withdrawal"),
        1,
        30,
        gettext_lazy("A no-show is a match without a first move. Empty for never."),
        2,
    )
    half_point_byes = forms.IntegerField(
        label=gettext_lazy("Half-point byes a player may take"),
        min_value=0,
        max_value=10,
        initial=1,
        help_text=gettext_lazy("A player sits a stage out, and gets half a point."),
    )
    expected = _optional_count(gettext_lazy("Players expected, for the estimate"), 2, _MOST_PLAYERS)
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=LONGEST_REASON,
        help_text=gettext_lazy("It shows in the public log."),
    )
    # A digest of the settings that the page showed.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        data: QueryDict | None,
        by: Player,
        like: Tournament | None,
        is_new: bool,
        club: Club | None,
    ) -> None:
        super().__init__(data, initial=_initial(like, is_new))
        self.club = club
        self._add_choices(by, like)
        self.fields["seats"].label = _("Players at each table")
        self.fields["starts_at"].help_text = _("In %(zone)s. Empty to start it yourself.") % {
            "zone": by.time_zone
        }
        self.is_whole = is_new or like is None or like.status == Status.OPEN
        if is_new:
            del self.fields["reason"], self.fields["seen"]
        elif not self.is_whole:
            kept = settings.AFTER_THE_START | {"reason", "seen"}
            self.fields = {name: field for name, field in self.fields.items() if name in kept}

    def _add_choices(self, by: Player, like: Tournament | None) -> None:
        """A length or a ladder that the tournament already has is always among them."""
        lengths = {*_STAGE_LENGTHS, *([like.stage_seconds] if like and like.stage_seconds else [])}
        self.fields["stage_seconds"] = forms.TypedChoiceField(
            label=_("Deadline for each stage"),
            choices=[("", _("None")), *_lengths(lengths)],
            coerce=int,
            empty_value=None,
            required=False,
            help_text=_("An unfinished match then goes to whoever is ahead."),
        )
        also = [ladder.pk for ladder in access.site_ladders()] + [like and like.ladder_id]
        run_by_them = clubs.joined().filter(player=by, is_organiser=True).values("club")
        own = Q(pk__in=also) | Q(
            club__in=[self.club] if self.club else run_by_them, is_closed=False
        )
        self.fields["ladder"] = forms.ModelChoiceField(
            Ladder.objects.filter(own, clubs.visible_to(by)).order_by("pk"),
            label=_("Rated on"),
            empty_label=_("Nothing: it is not rated"),
            to_field_name="slug",
            help_text=_("On one of the site’s ladders, anybody sees the ratings move.")
            if self.club and self.club.members_only
            else _("Its matches count towards ratings on this ladder."),
            required=False,
        )
        names = {"": _("None")} | {kind.value: name for kind, name in terms.TIEBREAK_NAMES.items()}
        for number, name in enumerate(_TIEBREAK_FIELDS, 1):
            self.fields[name] = forms.ChoiceField(
                label=str(ordinal(number)), choices=names, required=False
            )

    @property
    def formats(self) -> list[tuple[str, str, str]]:
        return [
            (kind.value, terms.TITLES[kind], str(words)) for kind, words in FORMAT_SUMMARIES.items()
        ]

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIEBREAK_FIELDS]

    @property
    def tiebreak_kinds(self) -> list[TieBreak]:
        return list(TieBreak)

    @property
    def unfolded(self) -> set[str]:
        """The folds that hold an error, or anything but the usual."""
        return {fold for fold, names in _FOLDS.items() if any(map(self._stands_out, names))}

    def _stands_out(self, name: str) -> bool:
        if (field := self.fields.get(name)) is None:
            return False
        if name == "starts_at" and self.club:
            # A club's form shows it outside the fold.
            return False
        return name in self.errors or field.has_changed(field.initial, self[name].value())

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])

    def _usual_open_rounds(self, seats: int) -> int:
        """An organiser's ladder rates only its own rules."""
        ladder: Ladder | None = self.cleaned_data["ladder"]
        if ladder and ladder.club_id:
            return ladder.set_up_game().open_rounds
        return super()._usual_open_rounds(seats)

    def chosen(self) -> dict[str, Any]:
        """Raises a Refusal if the rules do not fit together. What the page hides is ignored."""
        data = self.cleaned_data
        chosen = {name: value for name, value in data.items() if name in settings.LABELS}
        if not self.is_whole:
            return chosen
        kind = Format(data["format"])
        if kind in (Format.ROUND_ROBIN, Format.DOUBLE_KNOCKOUT):
            data["seats"] = 2
        game = self.game()
        chosen |= {"game": game.key, "rules": game.rules, "table_size": game.seat_count}
        own = [data[name] for name in _TIEBREAK_FIELDS if data[name] and not kind.is_knockout]
        chosen["tiebreaks"] = own or list(terms.DEFAULT_TIEBREAKS[kind])
        if kind != Format.SWISS:
            chosen |= {"stage_count": None, "half_point_byes": 0}
        if kind != Format.ROUND_ROBIN:
            chosen |= {"cycles": 1, "all_at_once": False}
        if not kind.is_knockout:
            chosen["best_of"] = 1
        return chosen


def _initial(like: Tournament | None, is_new: bool) -> dict[str, Any]:
    if like is None:
        return {}
    initial = {name: getattr(like, name) for name in settings.LABELS}
    initial |= game_as_initial(like.set_up_game(), like.seconds_per_move)
    initial["ladder"] = like.ladder and like.ladder.slug
    if like.stages_suit_field:
        del initial["stage_count"]
    if like.format != Format.SWISS:
        del initial["half_point_byes"]
    if tuple(like.tiebreaks) != terms.DEFAULT_TIEBREAKS[Format(like.format)]:
        initial |= dict(zip(_TIEBREAK_FIELDS, like.tiebreaks, strict=False))
    return initial | ({"name": "", "starts_at": None} if is_new else {})
