import asyncio
import weakref

from facedown.web.sockets.courier import Courier
from facedown.web.sockets.outbox import Outbox


class Text(str):
    """A plain string cannot be watched."""


def test_what_a_socket_never_read_is_freed_when_it_ends():
    async def end_with_a_backlog():
        async def gone(message):
            raise OSError

        outbox, unread = Outbox(gone, Courier(), lambda: None), Text("second")
        outbox.put("first")
        outbox.put(unread)
        watched = weakref.ref(unread)
        del unread
        await outbox.flush()
        assert watched() is None

    asyncio.run(end_with_a_backlog())
