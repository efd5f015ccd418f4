from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from contests import admin
from tabletop.health import healthz

routes: list[URLPattern | URLResolver] = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("contests.urls")),
]
urlpatterns = (
    [path(f"{settings.URL_PREFIX[1:]}/", include(routes))] if settings.URL_PREFIX else routes
)

handler400 = "contests.views.errors.bad_request"
handler403 = "contests.views.errors.forbidden"
handler404 = "contests.views.errors.not_found"
handler500 = "tabletop.middleware.server_error"
