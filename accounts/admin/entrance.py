"""The admin site takes no password itself. Its own forms ask for no code, and count no guesses."""

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.views.generic import RedirectView

# allauth's wrapper alone would leave staff the stock form, to sign in as somebody else.
_to_the_index = RedirectView.as_view(pattern_name="admin:index")
_to_the_usual_form = RedirectView.as_view(pattern_name="account_change_password")
admin.site.login = secure_admin_login(_to_the_index)  # type: ignore[method-assign]
admin.site.password_change = _to_the_usual_form  # type: ignore[method-assign,assignment]
