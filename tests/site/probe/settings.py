from tests.rigged.settings import *  # noqa: F403
from tests.rigged.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.site.probe"]
ROOT_URLCONF = "tests.site.probe.urls"
