from channels.generic.websocket import AsyncWebsocketConsumer
from django.apps import AppConfig
from django.conf import settings
from django.urls import path


class ProbeConfig(AppConfig):
    name = "tests.site.probe"

    def ready(self):
        from contests.routing import websocket_urlpatterns

        websocket_urlpatterns.append(path("probe/socket/", Relay.as_asgi()))


class Relay(AsyncWebsocketConsumer):
    """Passes what one socket says to them all."""

    async def connect(self):
        if settings.REDIS_URL:
            await self.channel_layer.group_add("probe", self.channel_name)
        await self.accept()

    async def receive(self, text_data):
        if settings.REDIS_URL:
            await self.channel_layer.group_send("probe", {"type": "say", "text": text_data})
        else:
            await self.send(text_data)

    async def say(self, event):
        await self.send(event["text"])
