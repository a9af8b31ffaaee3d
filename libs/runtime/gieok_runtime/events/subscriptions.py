"""Describes a consumer of one queue, so that each new connection can register it with FastStream."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from faststream import AckPolicy, BaseMiddleware, ContextRepo
from faststream.rabbit import Channel, RabbitQueue, RabbitRouter
from faststream.rabbit.message import RabbitMessage

type MessageHandler = Callable[[RabbitMessage], Awaitable[Any]]
type Middleware = Callable[[MessageHandler, RabbitMessage], Awaitable[None]]


@dataclass(frozen=True)
class Subscription:
    queue: RabbitQueue
    handler: Callable[..., Awaitable[Any]]
    """FastStream decodes each message into the type of this function's first parameter."""
    at_once: int = 1
    ack_policy: AckPolicy = AckPolicy.NACK_ON_ERROR
    middleware: Middleware | None = None
    """It runs around both the decoding and the handler, so it sees the errors of either."""
    decoder: MessageHandler | None = None

    def router(self) -> RabbitRouter:
        router = RabbitRouter(middlewares=[partial(_Adapter, self.middleware)] if self.middleware else [])
        router.subscriber(
            self.queue,
            channel=Channel(prefetch_count=self.at_once),
            ack_policy=self.ack_policy,
            decoder=self.decoder,
        )(self.handler)
        return router


class _Adapter(BaseMiddleware):
    """Lets a function act as a FastStream middleware."""

    def __init__(self, function: Middleware, msg: Any, /, *, context: ContextRepo) -> None:
        super().__init__(msg, context=context)
        self._function = function

    async def consume_scope(self, call_next: MessageHandler, msg: Any) -> None:
        await self._function(call_next, msg)
