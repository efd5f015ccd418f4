"""The route walk, for the sockets."""

from contextlib import asynccontextmanager

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from channels.layers import get_channel_layer
from django.contrib.auth.models import User
from django.test import Client

from contests import limits
from contests.actions import demo
from contests.live import consumer, frames, pushing
from contests.routing import websocket_urlpatterns
from tabletop.asgi import application
from tests.sitting import Gm, Player

pytestmark = pytest.mark.django_db(transaction=True)


@asynccontextmanager
async def socket(path, client, origin="http://localhost"):
    """Gives None if it is refused."""
    cookies = "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())
    headers = {"host": "localhost", "origin": origin, "cookie": cookies}
    scope = {"type": "websocket", "scheme": "ws", "path": path, "client": ("127.0.0.1", 1)}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    line = ApplicationCommunicator(application, scope)
    await line.send_input({"type": "websocket.connect"})
    answer = await line.receive_output(10)
    try:
        yield line if answer["type"] == "websocket.accept" else None
    finally:
        await line.send_input({"type": "websocket.disconnect", "code": 1000})
        await line.wait(10)


@async_to_sync
async def hear(path, client, table=None, updates=(), **options):
    """What follows the first heartbeat, or None if the socket is refused."""
    async with socket(path, client, **options) as line:
        if line is None:
            return None
        await line.receive_output(10)
        heard = []
        for update in updates:
            await get_channel_layer().group_send(pushing.group_of(table.pk), update)
            message = await line.receive_output(10)
            heard.append(message.get("text") or message["code"])
        return heard


@pytest.fixture
def pushed(monkeypatch):
    updates = []
    monkeypatch.setattr(pushing, "push", lambda table_id, update: updates.append(update))
    return updates


def test_every_socket_is_classed():
    patterns = [str(route.pattern) for route in websocket_urlpatterns]
    assert patterns == ["t/<int:table_id>/socket/", "screen/<slug:code>/socket/"]


def test_each_socket_lets_in_its_own_people_and_sends_each_their_part(table, pushed):
    other = demo.create(User.objects.create_superuser("lot"))
    gm, ana, ben, removed = Gm(table), *(Player(table, name) for name in ("Ana", "Ben", "Cal"))
    gm.post("remove_seat", removed.seat)
    own, screen = f"/t/{table.pk}/socket/", f"/screen/{table.screen_code}/socket/"
    for client in (Client(), removed.client, Player(other, "Dee").client, Gm(other).client):
        assert hear(own, client) is None
    for path in (f"/t/{other.pk}/", f"/t/{'9' * 30}/", f"/screen/{table.join_code}/", "/\0/"):
        assert hear(f"{path}socket/", gm.client) is None
    assert hear(own, gm.client, origin="http://localhost:81") is None

    pushed.clear()
    gm.post("say", text="Psst", to=ana.seat.pk)
    for path, client, audience in [
        (own, gm.client, "gm"),
        (own, ana.client, f"seat-{ana.seat.pk}"),
        (own, ben.client, f"seat-{ben.seat.pk}"),
        (screen, gm.client, "screen"),
    ]:
        (frame,) = hear(path, client, table, pushed)
        assert frame == frames.frame_for(audience, pushed[0])
        assert ("Psst" in frame) == (client is not ben.client and path == own)


def test_a_socket_past_the_limit_is_told_why(table, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_PERSON", 1)
    monkeypatch.setattr(limits, "SOCKETS_PER_SCREEN", 1)

    @async_to_sync
    async def second_socket(path, client):
        async with socket(path, client) as first:
            await first.receive_output(10)
            async with socket(path, client) as second:
                return await second.receive_output(10)

    client = Gm(table).client
    for path in (f"/t/{table.pk}/socket/", f"/screen/{table.screen_code}/socket/"):
        message = second_socket(path, client)
        assert message["code"] == consumer.TOO_MANY
        assert "At most 1" in message["reason"]
