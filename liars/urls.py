from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from games.api.routes import api
from games.health.views import healthz, metrics

# Admins sign in through the same throttled page as everyone else.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Liars admin"

urlpatterns = [
    path("", include("games.web.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("healthz", healthz),
    path("metrics", metrics),
]
