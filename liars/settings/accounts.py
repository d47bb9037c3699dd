"""Accounts, signing in and limits."""

from liars import environment

RATE_LIMITS = environment.choice("LIARS_RATE_LIMITS", "on", "off") == "on"

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Liars: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Nobody waits for mail to play. Confirming an address turns on its reminders and reset links.
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_FORMS = {
    "login": "accounts.credential_forms.LoginForm",
    "signup": "accounts.credential_forms.SignupForm",
    "add_email": "accounts.credential_forms.AddEmailForm",
    "change_password": "accounts.credential_forms.ChangePasswordForm",
    "reauthenticate": "accounts.credential_forms.ReauthenticateForm",
    "reset_password": "accounts.credential_forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.credential_forms.ResetPasswordKeyForm",
    "set_password": "accounts.credential_forms.SetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.ResetTokens"
# This lets several accounts give one address, so that an unconfirmed one reserves nothing.
ACCOUNT_PREVENT_ENUMERATION = "strict"
_LIMITS = {
    "login_failed": "5/5m/key",
    "reset_password": "5/m/key",
    # games.web.account.entrance_limits has those for a network address.
    **dict.fromkeys(("signup", "login", "reset_password_from_key")),
    # The adapter limits links to confirm an address, by the two that follow.
    "confirm_email": None,
    "links_from_a_player": "1/3m/key",
    "links_from_a_network": "10/h/key",
}
ACCOUNT_RATE_LIMITS = _LIMITS if RATE_LIMITS else False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
# Not by a mailed code: whoever reads a player's mail must not get past the second factor.
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]

SIGN_UP = environment.choice("LIARS_SIGN_UP", "open", "invitation", "closed")
OTHER_INVITATIONS = "games.tournaments.newcomers.invited_to"

# Otherwise a site without mail could have no second factors, and those who had one could never
# change their address.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_ADAPTER = "accounts.adapter.SecondFactorAdapter"
MFA_FORMS = {
    "activate_totp": "accounts.credential_forms.FirstCodeForm",
    "authenticate": "accounts.credential_forms.CodeForm",
    "reauthenticate": "accounts.credential_forms.ReauthenticateByCodeForm",
}
# A phone's clock may be a step out, and typing takes time.
MFA_TOTP_TOLERANCE = 1
