from typing import Any

from django.urls import path

from contests.live.consumer import TableConsumer

consumer: Any = TableConsumer.as_asgi()  # Django's types know nothing of ASGI applications.
websocket_urlpatterns = [
    path("t/<int:table_id>/socket/", consumer),
    path("screen/<slug:code>/socket/", consumer),
]
