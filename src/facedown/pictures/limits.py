"""How large a picture may be, as it is sent and as it is kept."""

MAX_FILE = 80_000_000
"""Bytes. The largest that phones make, at 200 megapixels, are about 60 MB."""
MAX_UPLOAD = MAX_FILE + 1_000_000
"""With the rest of its form."""
MAX_PHOTO_PIXELS = 210_000_000
"""For JPEG and HEIC, which are what cameras write."""
MAX_OTHER_PIXELS = 70_000_000

SIDE = 2048
"""The longer side of what is kept."""
SMALL_SIDE = 640
"""And of the copy that pages show until it is tapped."""
MAX_KEPT = 1_000_000
"""Bytes, for either."""
