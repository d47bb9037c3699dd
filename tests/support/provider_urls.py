"""The routes and the registry of a site that started with all three providers."""

from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.google.provider import GoogleProvider
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.urls import include, path

from liars import urls

for provider in (DiscordProvider, GoogleProvider, OpenIDConnectProvider):
    registry.register(provider)

handler429, handler500 = urls.handler429, urls.handler500
urlpatterns = [*urls.urlpatterns, path("accounts/", include("accounts.providers.urls"))]
