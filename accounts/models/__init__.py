from accounts.models.audit import AuditEntry
from accounts.models.clubs import Club, ClubMember
from accounts.models.invitations import SignUpInvitation
from accounts.models.players import (
    LONGEST_NAME,
    NAME_PATTERN,
    ROLES,
    ApiToken,
    Player,
    Relation,
    validate_name,
)
from accounts.models.site import SiteSettings

# Not translated: names of classes.
__all__ = [
    "LONGEST_NAME",
    "NAME_PATTERN",
    "ROLES",
    "ApiToken",
    "AuditEntry",
    "Club",
    "ClubMember",
    "Player",
    "Relation",
    "SignUpInvitation",
    "SiteSettings",
    "validate_name",
]
