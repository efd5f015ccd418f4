from tabletop.server import body, bridge, protocol
from tests.rigged.settings import *  # noqa: F403
from tests.rigged.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.site.probe"]
ROOT_URLCONF = "tests.site.probe.urls"

# So that tests of the time limits needn't wait for them.
body.QUIET_SECONDS = 2
protocol.FIRST_REQUEST_SECONDS = 2
bridge.QUEUE_SECONDS = 2.5
