"""Signing in through Discord, Google or an OpenID Connect provider, by allauth."""
