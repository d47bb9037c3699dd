from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from accounts.views import terms
from games.api.routes import api
from liars.ops import privacy
from liars.ops.views import healthz, metrics

admin.site.site_header = admin.site.site_title = _("Admin")
handler429 = "accounts.rate_limited.page"
handler500 = "liars.ops.views.server_error"

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("games.web.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("privacy", privacy.page, name="privacy"),
    path("terms", terms, name="terms"),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
]
