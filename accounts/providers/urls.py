from django.urls import path, re_path

from accounts.providers import views

_callback = views.CallbackView.as_view()

# allauth looks up all but the first and the last by these names.
urlpatterns = [
    re_path(
        "^(?P<provider_id>discord|google|oidc)/login/$",
        views.StartView.as_view(),
        name="provider_start",
    ),
    path("discord/login/callback/", _callback, {"provider_id": "discord"}, "discord_callback"),
    path("google/login/callback/", _callback, {"provider_id": "google"}, "google_callback"),
    path("oidc/login/callback/", _callback, {"provider_id": "oidc"}, "openid_connect_callback"),
    path("signup/finish/", views.SignupView.as_view(), name="socialaccount_signup"),
    path("connections/", views.connection_list, name="socialaccount_connections"),
    path("connections/confirm/", views.ConfirmView.as_view(), name="provider_confirm"),
]
