import asyncio
import uuid
from typing import Any
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class LocalLayer(BaseChannelLayer):
    """The channel layer of a single process. Use it only from the server's event loop.

    Channels' own in-memory layer scans every channel on each send, and forgets a group member
    after a day. This one does neither. A full channel loses its oldest message, which the
    browser notices as a gap in the versions.
    """

    extensions = ["groups"]

    def __init__(self, capacity: int = 32, **options: Any) -> None:
        super().__init__(capacity=capacity, **options)
        # A queue lasts for as long as a group or a receiver holds it.
        self._queues = WeakValueDictionary[str, asyncio.Queue[Message]]()
        self._groups: dict[str, dict[str, asyncio.Queue[Message]]] = {}

    async def new_channel(self, prefix: str = "specific.") -> str:
        return f"{prefix}local!{uuid.uuid4().hex}"

    async def send(self, channel: str, message: Message) -> None:
        queue = self._queue(channel)
        if queue.full():
            queue.get_nowait()
        queue.put_nowait(message)

    async def receive(self, channel: str) -> Message:
        return await self._queue(channel).get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, {})[channel] = self._queue(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, {})
        members.pop(channel, None)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self._groups.get(group, ()):
            await self.send(channel, message)

    def _queue(self, channel: str) -> asyncio.Queue[Message]:
        if (queue := self._queues.get(channel)) is None:
            queue = self._queues[channel] = asyncio.Queue(self.capacity)
        return queue
