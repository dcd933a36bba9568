"""Picture files, as phones and editors make them, and sending them."""

import io
import struct
import zlib

from PIL import Image

from facedown.pictures import Converted
from tests.support.api import accepted


def file_of(image, kind="PNG", **more):
    written = io.BytesIO()
    image.save(written, kind, **more)
    return written.getvalue()


def plain(colour="red", size=(60, 40)):
    return file_of(Image.new("RGB", size, colour))


def opened(file):
    return Image.open(io.BytesIO(file))


def claiming(width, height):
    """A few bytes of PNG whose header says that it is this large."""
    png = plain()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def send(person, file=None):
    return person.call("POST", "/pictures", content=plain() if file is None else file)


def sent(person, file=None):
    return accepted(send(person, file), 201)["picture"]


def placed(server, person, colour="red", size=(60, 40)):
    """As `sent`, at a server to look inside, without the time that decoding takes."""
    webp = file_of(Image.new("RGB", size, colour), "WEBP")

    async def add():
        table = await server.lobby.find(person.table.code)
        return await table.pictures.add(person.seat, Converted(size, webp, webp))

    return server.run(add())
