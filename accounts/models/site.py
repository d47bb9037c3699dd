from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

# Not translated: the program's name.
DEFAULT_NAME = "Liars"
# Some scripts and emoji are spelt with these.
_JOINERS = dict.fromkeys((0x200C, 0x200D))


def validate_one_line(text: str) -> None:
    if not text.translate(_JOINERS).isprintable():
        raise ValidationError(_("Keep it to one line, with no invisible characters."))


def validate_plain_in_a_header(text: str) -> None:
    if "=?" in text:
        raise ValidationError(_("Leave out “=?”, which mail programs would read as a code."))


class SiteSettings(models.Model):
    """What an admin sets in the browser. It has one row, from the first change on."""

    name = models.CharField(
        _("name"),
        max_length=40,
        default=DEFAULT_NAME,
        validators=[validate_one_line, validate_plain_in_a_header],
    )
    contact = models.CharField(
        _("contact"), max_length=200, blank=True, validators=[validate_one_line]
    )
    welcome = models.TextField(_("welcome text"), max_length=2000, blank=True)
    terms = models.TextField(_("terms"), max_length=20_000, blank=True)
    requires_sign_in = models.BooleanField(_("require sign-in to see anything"), default=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return str(_("Site settings"))
