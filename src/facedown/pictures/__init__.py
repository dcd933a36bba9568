"""Turns a file that someone sends into a picture that is safe to show. It knows no table."""

from facedown.pictures.conversion import Converted, convert, is_sound
from facedown.pictures.ids import new_id, size_of

__all__ = ["Converted", "convert", "is_sound", "new_id", "size_of"]
