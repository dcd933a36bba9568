import asyncio
import weakref

from facedown.web.sockets.outbox import Outbox


class Text(str):
    """A plain string cannot be watched."""


def test_what_a_socket_never_read_is_freed_when_it_ends():
    async def end_with_a_backlog():
        async def gone(message):
            raise OSError

        outbox, unread = Outbox(gone, lambda: None), Text("second")
        outbox.put("first")
        outbox.put(unread)
        watched = weakref.ref(unread)
        del unread
        await outbox.flush()
        assert watched() is None

    asyncio.run(end_with_a_backlog())


def test_a_send_that_is_stuck_holds_up_no_other():
    async def deliver():
        sent, unstuck = asyncio.Queue(), asyncio.Event()

        async def slowly(message):
            await unstuck.wait()
            await sent.put(message["text"])

        slow = Outbox(slowly, lambda: None)
        quick = Outbox(lambda message: sent.put(message["text"]), lambda: None)
        slow.put("first")
        slow.put("second")
        quick.put("other")
        async with asyncio.timeout(30):
            assert await sent.get() == "other"
            unstuck.set()
            assert [await sent.get(), await sent.get()] == ["first", "second"]

    asyncio.run(deliver())
