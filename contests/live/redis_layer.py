import asyncio
import uuid

from channels_redis.pubsub import RedisPubSubChannelLayer


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """The channel layer of several processes. A channel hears only its one group.

    channels-redis also subscribes to each socket's own name. It then keeps the socket's queue for
    good if Redis is away as it opens, or if it is dropped in the middle of a send.
    """

    async def new_channel(self, prefix: str = "specific.") -> str:
        name = f"{prefix}{uuid.uuid4().hex}"
        self.channels[name] = asyncio.Queue()
        return name

    async def group_discard(self, group: str, channel: str) -> None:
        self.channels.pop(channel, None)
        await self._get_layer().group_discard(group, channel)
