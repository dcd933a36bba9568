"""Whatever a phone or an editor makes comes out upright, small enough, and as bare pixels."""

import asyncio
import io
import random
import sys

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from facedown.engine.errors import Malformed
from facedown.pictures import Converted, conversion, convert, converter, is_sound, limits
from tests.support.pictures import claiming, file_of, opened, plain

RECIPE = converter.Recipe(*conversion._RECIPE)


@pytest.fixture(autouse=True)
def _pillow_as_it_was(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", Image.MAX_IMAGE_PIXELS)


def converted_from(file):
    converted = Converted(*converter.convert(io.BytesIO(file), RECIPE))
    assert is_sound(converted)
    return converted


def shown(file):
    return opened(converted_from(file).large)


def near(pixel, wanted):
    return all(abs(a - b) <= 12 for a, b in zip(pixel, wanted, strict=False))


def quartered():
    image = Image.new("RGB", (96, 64), "red")
    for corner, colour in (((48, 0), "lime"), ((0, 32), "blue"), ((48, 32), "white")):
        image.paste(Image.new("RGB", (48, 32), colour), corner)
    return image


def from_a_phone(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = orientation, "Pearphone"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (53.0, 48.0, 0.0)}
    return exif


@pytest.mark.parametrize(
    ("kind", "orientation"),
    [*(("JPEG", n) for n in range(1, 9)), ("PNG", 6), ("WEBP", 8), ("HEIF", 6)],
)
def test_a_picture_is_turned_upright_and_keeps_none_of_its_notes(kind, orientation):
    pillow_heif.register_heif_opener()
    notes = {"exif": from_a_phone(orientation).tobytes(), "xmp": b"<script>Pearphone</script>"}
    converted = converted_from(file_of(quartered(), kind, **notes) + b"<script>" * (kind == "JPEG"))
    wanted = ImageOps.exif_transpose(opened(file_of(quartered(), **notes)))
    for webp in (converted.large, converted.small):
        assert b"Pearphone" not in webp
        assert b"script" not in webp
        assert not opened(webp).getexif()
        assert opened(webp).size == wanted.size
        assert all(near(opened(webp).getpixel(at), wanted.getpixel(at)) for at in [(9, 9), (56, 9)])


def test_a_large_picture_is_scaled_down_and_a_small_one_left_alone():
    converted = converted_from(file_of(Image.new("RGB", (4096, 64)), "JPEG"))
    assert (converted.size, opened(converted.small).size) == ((2048, 32), (640, 10))
    assert converted_from(plain(size=(1, 1))).size == (1, 1)
    assert converted_from(plain(size=(1, 20_000))).size == (1, 2048)


@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "GIF")])
def test_what_is_transparent_stays_so(mode, kind):
    image = Image.new("RGBA", (40, 40))
    image.paste((255, 255, 255, 255), (0, 0, 20, 40))
    alpha = shown(file_of(image.convert(mode), kind)).getchannel("A")
    assert (alpha.getpixel((5, 5)), alpha.getpixel((35, 5))) == (255, 0)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "wanted"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("I;16", 0x8000, "PNG", (128, 128, 128)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("L", 70, "JPEG", (70, 70, 70)),
    ],
)
def test_every_kind_of_colour_comes_out_as_it_looked(mode, colour, kind, wanted):
    assert near(shown(file_of(Image.new(mode, (9, 9), colour), kind)).getpixel((4, 4)), wanted)


def test_a_colour_profile_is_applied_and_a_spoilt_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    red = Image.new("RGB", (9, 9), "red")
    assert near(shown(file_of(red, icc_profile=swapped)).getpixel((4, 4)), (0, 0, 255))
    assert near(shown(file_of(red, icc_profile=b"spoilt")).getpixel((4, 4)), (255, 0, 0))


@pytest.mark.parametrize(("frames", "kept"), [(3, 3), (301, 1)])
def test_an_animation_moves_only_when_enlarged_and_only_if_it_is_short(frames, kept):
    first, *rest = (Image.new("RGB", (8, 8), ("red", "blue")[n % 2]) for n in range(frames))
    converted = converted_from(
        file_of(first, "GIF", save_all=True, append_images=rest, duration=80)
    )
    assert (opened(converted.large).n_frames, opened(converted.small).n_frames) == (kept, 1)
    assert near(opened(converted.small).getpixel((4, 4)), (255, 0, 0))


def test_a_heic_that_lacks_its_last_tiles_is_refused():
    pillow_heif.register_heif_opener()
    whole = file_of(Image.linear_gradient("L").crop((0, 0, 128, 128)), "HEIF", tile_size=64)
    assert converted_from(whole + b"a maker's own notes").size == (128, 128)
    with pytest.raises(converter.Fault, match="damaged"):
        converted_from(whole[:-20])


def apart(file, folder):
    with (folder / "sent").open("w+b") as sent:
        sent.write(file)
        return asyncio.run(convert(sent))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>', "not a JPEG"),
        (file_of(quartered(), "JPEG")[:-80], "cut short"),
        (claiming(9000, 8000), "too many pixels"),
    ],
    ids=["svg", "cut", "vast"],
)
def test_a_bad_file_is_refused_with_its_cause(file, cause, tmp_path):
    with pytest.raises(Malformed, match=cause):
        apart(file, tmp_path)


def test_a_decoder_that_dies_costs_only_its_picture(monkeypatch, tmp_path):
    monkeypatch.setattr(conversion, "_COMMAND", (sys.executable, "-S", "-c", "raise SystemExit(9)"))
    with pytest.raises(Malformed, match="could not read"):
        apart(plain(), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(8064, 6048), (16320, 12240)])
def test_the_largest_photographs_of_phones_are_taken(size, tmp_path):
    assert apart(file_of(Image.new("L", size), "JPEG"), tmp_path).size == (2048, 1536)


@pytest.mark.slow
def test_even_noise_is_kept_within_the_limit():
    noise = Image.frombytes("RGB", (2048, 2048), random.Random(1).randbytes(2048 * 2048 * 3))
    assert len(converted_from(file_of(noise, "JPEG", quality=95)).large) <= limits.MAX_KEPT


def test_two_heics_are_never_decoded_at_once(monkeypatch, tmp_path):
    busy, heic = tmp_path / "busy", b"\0\0\0\x18ftypheic"
    alone = (
        f"import os, time; os.mkdir({str(busy)!r}); time.sleep(0.1); os.rmdir({str(busy)!r}); "
        "os.write(1, b'1 1 0')"
    )
    monkeypatch.setattr(conversion, "_COMMAND", (sys.executable, "-S", "-c", alone))

    async def both():
        with (tmp_path / "a").open("w+b") as one, (tmp_path / "b").open("w+b") as two:
            one.write(heic), two.write(heic)
            return await asyncio.gather(convert(one), convert(two))

    assert [each.size for each in asyncio.run(both())] == [(1, 1), (1, 1)]
