from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.db.models import TextChoices
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from games.clubs.founding import MOST_LINK_ACCOUNTS
from games.engine import local_time
from games.ladders.organising import NameTaken
from games.rules.errors import Refusal
from games.web.desk.forms import NameField, RosterForm, pasted_list, roster_file

_LONGEST_LINK_DAYS = 5 * 366


class Kind(TextChoices):
    """Who may join a club and who may see it, as one choice."""

    PRIVATE = "private", _("Members only")
    ON_SHOW = "on_show", _("By invitation")
    OPEN = "open", _("Open to all")

    @classmethod
    def of(cls, club: Club) -> "Kind":
        if club.members_only:
            return cls.PRIVATE
        return cls.ON_SHOW if club.by_invitation else cls.OPEN

    @property
    def settings(self) -> dict[str, bool]:
        return {"by_invitation": self != Kind.OPEN, "members_only": self == Kind.PRIVATE}


class KindField(forms.ChoiceField):
    """Gives the club's settings. Left out, it is `initial`."""

    def __init__(self, initial: Kind) -> None:
        label, widget = _("Who can join, and who can look"), forms.RadioSelect
        super().__init__(
            label=label, choices=Kind.choices, initial=initial, required=False, widget=widget
        )

    def clean(self, value: Any) -> dict[str, bool]:
        return Kind(super().clean(value) or self.initial).settings


class SettingsForm(forms.Form):
    """For a new club when it is given none."""

    name = NameField()
    about = forms.CharField(
        label=_("About"),
        help_text=_("Optional. Shown on the club’s page and at its link, up to 1,000 characters."),
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    kind = KindField(Kind.PRIVATE)
    needs_approval = forms.BooleanField(
        label=_("Approve each newcomer"),
        required=False,
        help_text=_("They ask to join, and an organiser lets them in."),
    )

    def __init__(self, data: QueryDict | None, club: Club | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.club = club
        if club:
            self.fields["kind"].initial = Kind.of(club)
            self.initial = {name: getattr(club, name) for name in self.fields.keys() - {"kind"}}
            # The page sends what it showed, so that a stale one changes only what was edited on it.
            for field in self.fields.values():
                field.show_hidden_initial = True

    @property
    def shown_kind(self) -> str:
        """The template draws that field itself, and so its hidden initial value too."""
        kind = self["kind"]
        return str(self.data.get(kind.html_initial_name, kind.initial)) if self.club else ""

    def settings(self) -> dict[str, Any]:
        """For a club that exists, only those that were edited."""
        names = self.changed_data if self.club else self.fields
        chosen = {name: self.cleaned_data[name] for name in names}
        return {**chosen.pop("kind", {}), **chosen}

    def refuse(self, refusal: Refusal) -> None:
        self.add_error("name" if isinstance(refusal, NameTaken) else None, str(refusal))


class LinkEndForm(forms.Form):
    ends_at = forms.DateField(label=_("Last day"), required=False)

    def clean_ends_at(self) -> datetime | None:
        day: date | None = self.cleaned_data["ends_at"]
        if day is None:
            return None
        if not 0 <= (day - timezone.localdate()).days <= _LONGEST_LINK_DAYS:
            raise forms.ValidationError(_("Choose a day from today to five years ahead."))
        return local_time.on(day + timedelta(days=1), time(), timezone.get_current_timezone_name())


class LinkAccountsForm(forms.Form):
    count = forms.IntegerField(label=_("Accounts"), min_value=0, max_value=MOST_LINK_ACCOUNTS)


class InvitationForm(RosterForm):
    pasted = pasted_list(
        _("Paste names or email addresses"),
        help_text=_(
            "Copy a column from your spreadsheet, or type one on each line. A name is the "
            "one that they use on this site. Up to 200 at a time."
        ),
    )
    file = roster_file(
        _("Or choose the spreadsheet itself"),
        _("CSV, TSV or xlsx, up to 1 MB. Other columns do no harm."),
    )
