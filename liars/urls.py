from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from games.api.routes import api
from games.matches.models import Match

# Admins sign in through the same throttled page as everyone else.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Liars admin"


def healthz(request: HttpRequest) -> HttpResponse:
    """A move needs the database and nothing else."""
    try:
        Match.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


urlpatterns = [
    path("", include("games.web.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("healthz", healthz),
]
