from django.conf import settings
from django.urls import include, path, re_path

from accounts import display, views

urlpatterns = [
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmAddressView.as_view(),
        name="account_confirm_email",
    ),
    path("settings/", views.settings_page, name="settings"),
    path("display/", display.page, name="display"),
    path("tokens/", views.token_list, name="tokens"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
    path("2fa/authenticate/", views.ask_for_code, name="mfa_authenticate"),
    path("2fa/totp/activate/", views.SetUpAppView.as_view()),
    path("2fa/", include("allauth.mfa.urls")),
    path("", include("allauth.account.urls")),
]
if settings.SOCIALACCOUNT_PROVIDERS:
    urlpatterns.append(path("", include("accounts.providers.urls")))
