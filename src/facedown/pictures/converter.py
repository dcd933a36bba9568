"""The program that `conversion` runs. It imports nothing of Facedown's.

It reads one file, and writes either a fault's name, or a line of "WIDTH HEIGHT LENGTH" and then the
large picture, of that length, and the small one.
"""

import io
import os
import sys
from contextlib import suppress
from typing import IO, Any, NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageSequence, UnidentifiedImageError

_PHOTOS = ("JPEG", "MPO", "HEIF")
_ANIMATIONS = ("GIF", "PNG", "WEBP")
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")
_MOST_BOXES = 100
_MOST_FRAMES = 300
_MOST_MOVING_PIXELS = 50_000_000
_FINE, _COARSE = 82, 55
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Recipe(NamedTuple):
    photo_pixels: int
    other_pixels: int
    side: int
    small_side: int
    most_bytes: int


class Fault(Exception):
    pass


def convert(file: IO[bytes], recipe: Recipe) -> tuple[tuple[int, int], bytes, bytes]:
    image = _open(file, recipe)
    size, large = _moving(image, recipe) or (None, b"")
    still = _still(image, recipe.side)
    small = _webp(_within(still, recipe.small_side))
    if size is None:
        size, large = _fitted(still, recipe.most_bytes)
    return size, large, small


def _fitted(still: Image.Image, most_bytes: int) -> tuple[tuple[int, int], bytes]:
    """A crowded map loses less by a coarser encoding than by shrinking."""
    webp = _webp(still)
    while len(webp) > most_bytes and len(webp := _webp(still, quality=_COARSE)) > most_bytes:
        still = _within(still, max(still.size) * 4 // 5)
    return still.size, webp


def _open(file: IO[bytes], recipe: Recipe) -> Image.Image:
    """This reads only the header."""
    start, formats = file.read(12), ["JPEG", *_ANIMATIONS]
    file.seek(0)
    if start[4:8] == b"ftyp":
        from pillow_heif import register_heif_opener

        _require_whole(file)
        register_heif_opener(decode_threads=2, depth_images=False, aux_images=False)
        formats = ["HEIF"]
    # Pillow raises at twice this, and checks each frame too, as a GIF's may outgrow its header.
    Image.MAX_IMAGE_PIXELS = recipe.other_pixels // 2
    if formats == ["HEIF"] or start.startswith(_SIGNATURES[0]):
        Image.MAX_IMAGE_PIXELS = recipe.photo_pixels // 2
    try:
        return Image.open(file, formats=formats)
    except UnidentifiedImageError:
        known = start.startswith(_SIGNATURES) or start[8:] in (b"WEBP", b"heic")
        raise Fault("damaged" if known else "unknown") from None


def _require_whole(heif: IO[bytes]) -> None:
    """The decoder would leave missing tiles blank. A file is boxes, each headed by its length."""
    place, end = 0, heif.seek(0, os.SEEK_END)
    for _ in range(_MOST_BOXES):
        heif.seek(place)
        head = heif.read(16)
        if (length := int.from_bytes(head[:4])) == 1:
            length = int.from_bytes(head[8:])
        place += length
        if place > end and head[4:8] == b"mdat":
            raise Fault("damaged")
        if not length or place >= end:
            break
    heif.seek(0)


def _still(image: Image.Image, side: int) -> Image.Image:
    if (scale := side / max(image.size)) < 1:  # a JPEG can be decoded at as little as an eighth
        image.draft(None, (max(int(image.width * scale), 1), max(int(image.height * scale), 1)))
    image.load()
    turn = None
    with suppress(Exception):  # Spoilt notes are no reason to refuse good pixels.
        turn = _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    still = _in_srgb(_within(_eight_bit(image), side), image.info.get("icc_profile"))
    return still if turn is None else still.transpose(turn)


def _moving(image: Image.Image, recipe: Recipe) -> tuple[tuple[int, int], bytes] | None:
    """An animation, unless it is too long to keep. Its first frame then stands for it."""
    if image.format in _PHOTOS or not getattr(image, "is_animated", False):
        return None
    frames: list[Image.Image] = []
    durations, pixels = [], 0
    for frame in ImageSequence.Iterator(image):
        pixels += frame.width * frame.height
        if len(frames) == _MOST_FRAMES or pixels > _MOST_MOVING_PIXELS:
            image.seek(0)
            return None
        frames.append(_still(frame, recipe.small_side).copy())
        durations.append(int(frame.info.get("duration") or 100))
    image.seek(0)
    if len({frame.size for frame in frames}) > 1:
        return None
    webp = _webp(frames[0], save_all=True, append_images=frames[1:], duration=durations, method=0)
    return (frames[0].size, webp) if len(webp) <= recipe.most_bytes else None


def _eight_bit(image: Image.Image) -> Image.Image:
    """In a mode that scales smoothly."""
    if image.mode.startswith("I"):  # Merely converting would turn all but the darkest greys white.
        return image.point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")


def _within(image: Image.Image, side: int) -> Image.Image:
    if (scale := side / max(image.size)) >= 1:
        return image
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The profile is not kept, so its colours are put into those that every screen assumes."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            if fitted := ImageCms.profileToProfile(image, own, srgb, outputMode=mode):
                return fitted
    return image.convert(mode)


def _webp(image: Image.Image, quality: int = _FINE, method: int = 2, **animation: Any) -> bytes:
    image.info = {}
    written = io.BytesIO()
    image.save(written, "WEBP", quality=quality, method=method, **animation)
    return written.getvalue()


def main() -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(5)
    try:
        (width, height), large, small = convert(sys.stdin.buffer, Recipe(*map(int, sys.argv[1:])))
        answer = f"{width} {height} {len(large)}\n".encode() + large + small
    except Fault as fault:
        answer = str(fault).encode()
    except Image.DecompressionBombError:
        answer = b"vast"
    except (MemoryError, ImportError):
        raise
    except Exception:  # Decoders meet bad files with errors of every kind.
        answer = b"damaged"
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    main()
