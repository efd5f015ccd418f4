from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.contrib.auth.models import Group
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.csrf import csrf_exempt

from contests.actions import dice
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


@csrf_exempt
def notes(request):
    """Stores a word for each POST, and lists them all."""
    if request.method == "POST":
        with transaction.atomic():
            Group.objects.create(name=f"note {request.POST['word']}")
    names = Group.objects.filter(name__startswith="note ").values_list("name", flat=True)
    return JsonResponse(sorted(name.removeprefix("note ") for name in names), safe=False)


def page(request, size):
    return HttpResponse("x" * size)


def roll(request, count):
    return JsonResponse(dice.draw(10, count), safe=False)


def crash(request, rest):
    raise RuntimeError(f"Crashed at {request.path}")


here = f"{settings.URL_PREFIX}/probe".lstrip("/")
urlpatterns = [
    path(f"{here}/echo/", echo),
    path(f"{here}/notes/", notes),
    path(f"{here}/page/<int:size>/", page),
    path(f"{here}/roll/<int:count>/", roll),
    path(f"{here}/crash/<path:rest>", crash),
    *urls.urlpatterns,
]
