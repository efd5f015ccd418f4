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
