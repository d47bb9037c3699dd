"""allauth imports this while it loads its forms, so nothing else may import it."""

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator


class ResetTokens(EmailAwarePasswordResetTokenGenerator):
    # Release 0.1.0 also mailed links to unconfirmed addresses. A salt of our own voids them.
    key_salt = "liars.password-reset"
