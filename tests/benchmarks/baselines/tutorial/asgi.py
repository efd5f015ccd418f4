import os

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.apps import apps
from django.core.asgi import get_asgi_application
from django.core.management import call_command
from django.urls import path


class TableConsumer(AsyncWebsocketConsumer):
    async def connect(self):
        self.group = f"table-{self.scope['url_route']['kwargs']['table_id']}"
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.send("beat 0\n")

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def table_update(self, event):
        await self.send(event["frame"])


def make_tables(count):
    call_command("migrate", run_syncdb=True, verbosity=0)
    table, player = (apps.get_model("tutorial", name) for name in ("Table", "Player"))
    tables = table.objects.bulk_create(table() for _ in range(count))
    player.objects.bulk_create(player(table=each, name="Gawain") for each in tables)


os.environ["DJANGO_SETTINGS_MODULE"] = f"{__package__}.settings"
application = ProtocolTypeRouter(
    {
        "http": get_asgi_application(),
        "websocket": URLRouter([path("t/<int:table_id>/socket/", TableConsumer.as_asgi())]),
    }
)
