"""A relay on loopback to one of the tests' servers, which a test can cut without stopping that server."""

import asyncio
from contextlib import asynccontextmanager, suppress

from yarl import URL


class Wire:
    def __init__(self, target):
        self._target, self._open, self._whole = target, {}, True
        self._hung, self._hangs = set(), False
        self.url = ""

    @asynccontextmanager
    async def cut(self):
        self._whole = False
        self.drop_connections()
        try:
            yield
        finally:
            self._whole = True

    @asynccontextmanager
    async def hung(self):
        """Nothing gets through and nothing is closed. A connection that was open then never works again."""
        self._hung |= {*self._open, *self._open.values()}
        self._hangs = True
        try:
            yield
        finally:
            self._hangs = False

    def drop_connections(self):
        for writer in (*self._open, *self._open.values()):
            writer.transport.abort()

    def tell_clients(self, data):
        for writer in self._open:
            writer.write(data)

    async def relay(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(self._target.host, self._target.port)
        self._open[writer] = far_writer
        if not self._whole:
            self.drop_connections()
        if self._hangs:
            self._hung |= {writer, far_writer}
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))
        del self._open[writer]

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if writer not in self._hung:
                    writer.write(data)
                    await writer.drain()
        writer.close()


@asynccontextmanager
async def wire_to(url):
    wire = Wire(URL(url))
    async with await asyncio.start_server(wire.relay, "127.0.0.1", 0) as server:
        wire.url = str(URL(url).with_host("127.0.0.1").with_port(server.sockets[0].getsockname()[1]))
        yield wire
        wire.drop_connections()
