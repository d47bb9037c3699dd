"""The form that creates, copies or changes a tournament."""

from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Q
from django.http import QueryDict

from accounts.models import Player
from games import clocks
from games.clocks import DAY, HOUR, MINUTE
from games.formats import terms
from games.formats.event import Format, TieBreak
from games.ladders.models import Ladder
from games.matches.reasons import LONGEST_REASON
from games.rules.english import one_line
from games.tournaments import settings
from games.tournaments.models import LONGEST_NAME, LONGEST_TEXT, Status, Tournament
from games.web.forms import CLOCKS, GameForm, game_as_initial

_MOST_PLAYERS = max(terms.MOST_PLAYERS.values())
_STAGE_LENGTHS = (
    *(15 * MINUTE, 30 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR),
    *(days * DAY for days in (1, 2, 3, 4, 5, 7, 10, 14, 21, 28, 42, 60, 90, 180)),
)
_TIEBREAK_FIELDS = [f"tiebreak_{number}" for number in range(1, len(TieBreak) + 1)]
_SUMMARIES = {
    Format.SWISS: "A few stages, each against players on your score. Nobody drops out.",
    Format.ROUND_ROBIN: "Everyone meets everyone. For small fields.",
    Format.KNOCKOUT: "Lose, and you are out.",
    Format.DOUBLE_KNOCKOUT: "Lose twice, and you are out.",
}


def _optional_count(label: str, least: int, most: int, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, help_text=help_text
    )


def _switch(label: str, help_text: str, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, initial=initial)


def _lengths(seconds: set[int]) -> list[tuple[object, str]]:
    return [(each, clocks.in_words(each)) for each in sorted(seconds)]


class TournamentForm(GameForm):
    """Most fields have the names of the model's."""

    name = forms.CharField(max_length=LONGEST_NAME)
    about = forms.CharField(
        max_length=LONGEST_TEXT, required=False, widget=forms.Textarea({"rows": 3})
    )
    format = forms.ChoiceField(choices=[(each.value, each) for each in Format], initial="swiss")
    stage_count = _optional_count("Stages", 1, terms.MOST_STAGES, "Empty to suit the field.")
    cycles = forms.TypedChoiceField(
        label="Each pair meets", choices={1: "Once", 2: "Twice"}, coerce=int, initial=1
    )
    all_at_once = _switch("All stages at once", "Everyone plays all their matches side by side.")
    best_of = forms.TypedChoiceField(
        label="Matches at each table of two",
        choices={1: "One"} | {count: f"Best of {count}" for count in (3, 5, 7)},
        coerce=int,
        initial=1,
    )
    allows_vacation = _switch("Vacations", "They stop a clock, but not a stage’s deadline.", True)
    by_invitation = _switch("By invitation only", "Anyone can still watch.")
    lowest_rating = _optional_count("Lowest rating", 1, 4000)
    highest_rating = _optional_count("Highest rating", 1, 4000)
    cap = _optional_count("Most players", 2, _MOST_PLAYERS, "The rest wait for a place.")
    starts_at = forms.DateTimeField(
        label="Start",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    check_in_hours = _optional_count(
        "Hours of check-in before it", 1, 30 * 24, "Whoever does not check in is left out."
    )
    reviews_pairings = _switch("Review pairings", "Each stage waits until you publish it.")
    most_no_shows = _optional_count(
        "No-shows before withdrawal", 1, 30, "Matches without a first move. Empty for never."
    )
    half_point_byes = forms.IntegerField(
        label="Half-point byes a player may take", min_value=0, max_value=10, initial=1
    )
    expected = _optional_count("Players to reckon with", 2, _MOST_PLAYERS)
    reason = forms.CharField(max_length=LONGEST_REASON, help_text="It shows in the public log.")

    def __init__(
        self, data: QueryDict | None, by: Player, like: Tournament | None, is_new: bool
    ) -> None:
        super().__init__(data, initial=_initial(like, is_new))
        self._add_choices(by, like)
        self.fields["seats"].label = "Players at each table"
        self.fields["starts_at"].help_text = f"In {by.time_zone}. Empty to start it yourself."
        self.is_whole = is_new or like is None or like.status == Status.OPEN
        if is_new:
            del self.fields["reason"]
        elif not self.is_whole:
            kept = settings.AFTER_THE_START | {"reason"}
            self.fields = {name: field for name, field in self.fields.items() if name in kept}

    def _add_choices(self, by: Player, like: Tournament | None) -> None:
        """A length or a ladder that the tournament already has is always among them."""
        clock = self.fields["seconds_per_move"]
        assert isinstance(clock, forms.ChoiceField)
        clock.choices = _lengths({*CLOCKS, *([like.seconds_per_move] if like else [])})
        lengths = {*_STAGE_LENGTHS, *([like.stage_seconds] if like and like.stage_seconds else [])}
        self.fields["stage_seconds"] = forms.TypedChoiceField(
            label="Deadline for each stage",
            choices=[("", "None"), *_lengths(lengths)],
            coerce=int,
            empty_value=None,
            required=False,
            help_text="Unfinished matches are then adjudicated.",
        )
        own = Q(organiser=None) | Q(organiser=by, is_closed=False) | Q(pk=like and like.ladder_id)
        self.fields["ladder"] = forms.ModelChoiceField(
            Ladder.objects.filter(own).order_by("pk"),
            label="Rated on",
            empty_label="Nothing: it is not rated",
            to_field_name="slug",
            required=False,
        )
        names = {"": "None"} | {kind.value: name for kind, name in terms.TIEBREAK_NAMES.items()}
        for number, name in enumerate(_TIEBREAK_FIELDS, 1):
            self.fields[name] = forms.ChoiceField(
                label=str(ordinal(number)), choices=names, required=False
            )

    @property
    def formats(self) -> list[tuple[str, str, str]]:
        return [(kind.value, terms.TITLES[kind], words) for kind, words in _SUMMARIES.items()]

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIEBREAK_FIELDS]

    @property
    def has_own_tiebreaks(self) -> bool:
        return any(field.value() for field in self.tiebreak_fields)

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])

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
        return {"most_no_shows": 2}
    initial = {name: getattr(like, name) for name in settings.LABELS}
    initial |= game_as_initial(like.set_up_game()) | {"ladder": like.ladder and like.ladder.slug}
    if tuple(like.tiebreaks) != terms.DEFAULT_TIEBREAKS[Format(like.format)]:
        initial |= dict(zip(_TIEBREAK_FIELDS, like.tiebreaks, strict=False))
    return initial | ({"name": "", "starts_at": None} if is_new else {})
