import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.conf import settings
from django.http import HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from tabletop import urls
from tabletop.urls import *  # noqa: F403


@csrf_exempt
def echo(request):
    with ThreadPoolExecutor(1) as thread:
        elsewhere = thread.submit(lambda: [reverse("healthz"), static("admin/css/base.css")])
    return JsonResponse(
        {
            "client": request.META["REMOTE_ADDR"],
            "url": request.build_absolute_uri(),
            "from_a_thread": elsewhere.result(),
            "form": request.POST.dict(),
            "files": {name: file.size for name, file in request.FILES.items()},
        }
    )


def page(request, size):
    return HttpResponse("x" * size)


def skip_days(request, days):
    """Put every clock that Python code reads forward."""
    gap, clocks = timedelta(days), (time.time, time.monotonic, timezone.now)
    time.time = lambda: clocks[0]() + gap.total_seconds()
    time.monotonic = lambda: clocks[1]() + gap.total_seconds()
    timezone.now = lambda: clocks[2]() + gap
    return HttpResponse()


def crash(request, rest):
    raise RuntimeError(f"Crashed at {request.path}")


here = f"{settings.URL_PREFIX}/probe".lstrip("/")
urlpatterns = [
    path(f"{here}/echo/", echo),
    path(f"{here}/page/<int:size>/", page),
    path(f"{here}/skip-days/<int:days>/", skip_days),
    path(f"{here}/crash/<path:rest>", crash),
    *urls.urlpatterns,
]
