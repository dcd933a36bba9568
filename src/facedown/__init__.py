"""Facedown referees three tiny role-playing games. These two names are its Python API."""

from facedown.engine.errors import Refused
from facedown.match import Match

__all__ = ["Match", "Refused"]
