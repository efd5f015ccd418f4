from django.urls import path

from contests.live.consumer import TableConsumer

websocket_urlpatterns = [
    path("t/<int:table_id>/socket/", TableConsumer.as_asgi()),
    path("screen/<slug:code>/socket/", TableConsumer.as_asgi()),
]
