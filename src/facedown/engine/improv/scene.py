"""How a game is played with no preparation: ideas for people, and stand-ins for empty chairs."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, Generic, Literal, TypeVar

from facedown.engine.base import Move, Offer, Seat, View
from facedown.engine.board import BoardMove, Pin
from facedown.engine.frozen import Frozen
from facedown.engine.improv.cue import Cue
from facedown.engine.improv.picker import P, Picker
from facedown.engine.words import ENGLISH, Language, Message

V = TypeVar("V", bound=View)

Notes = Mapping[str, Any]
"""What a narrator must remember, as plain JSON. It is stored, and shown to nobody."""

Length = Literal["short", "usual", "long"]
"""How long a bot narrator makes its story."""
MINUTES: Mapping[Length, int] = {"short": 10, "usual": 20, "long": 40}


class Scene(Frozen, Generic[V, P]):
    """All that a stand-in knows: no more than a person in its seat would."""

    view: V
    offers: Iterable[Offer]
    """The game's own. The narrator may also `end`."""
    names: Mapping[Seat, str]
    people: Set[Seat]
    """The seats that are not stand-ins."""
    notes: Notes
    picker: Picker[P]
    board: tuple[Pin, ...] = ()
    """The pins that this seat may see."""
    language: Language = ENGLISH
    """The pack's, for what a bot says that the pack has no words for."""
    length: Length = "usual"
    chosen: int | None = None
    """Which of the ways that it offered was taken. It is told this until its next step."""
    all_notes: Mapping[Seat, Notes] = {}
    """Every seat's, in a game with `open_notes`."""
    speakers: Set[Seat] = frozenset()
    """Those who have added a line to this game's story, for everyone to read."""


class Hint(Frozen):
    """Help with the rules. It is no part of the story, and each reads it in their own language."""

    id: str
    """One of the game's `Improv.hints`."""
    seat: Seat | None = None
    """Whom it is for, if there could be any doubt."""


class Step(Frozen):
    """What a stand-in does next: a move, or a line of story."""

    move: Move | None = None
    """It needs no `prompt`: a step is dropped if anything else happens first."""
    say: str = ""
    hint: Hint | None = None
    """Given with the move or the line, or by itself."""
    notes: Notes | None = None
    """Replaces its notes, if given."""
    board: tuple[BoardMove, ...] = ()
    """Made in order, and undone with the step. One that cannot be made is passed over."""
    patient: bool = False
    """Whether to wait a good while first, so that a person can get in ahead."""
    cue: Cue | None = None
    """What `say`, or the move's text, must tell. Without one, the words are to stay as they are."""
    ways: tuple[str, ...] = ()
    """Two or three short labels for people to choose from. No bot is asked again until they do."""


class Idea(Frozen):
    """A suggestion for one person, to use, edit or skip. It is stored whole, pack or no pack."""

    kind: str
    parts: Mapping[str, str]
    notes: Notes | None = None
    """Replaces that seat's notes, if given."""
    model: bool = False
    """Whether a language model wrote its `text`."""


class Improv(Frozen, Generic[V, P]):
    pack: type[P]
    """The kind of pack that this game draws on."""
    stand_in: Callable[[Scene[V, P]], Step | None]
    idea_kinds: Callable[[V], Sequence[str]]
    """The kinds of idea that would be of use to the viewer now."""
    idea: Callable[[Scene[V, P], str], Idea]
    solo_roles: tuple[str, ...]
    """Who plays a solo game: the person first, then the stand-ins."""
    solo_options: Mapping[str, Any]
    lengths: Mapping[Length, Mapping[str, Any]] | None = None
    """The house rules for each length, in a game where they set it, and not the narrator."""
    open_notes: bool = False
    """Whether stand-ins may read each other's notes, as they may in a game with no secrets."""
    hints: Mapping[str, Message] = {}
    """By their ids, which are stored and so never change."""

    def rules_for(self, length: Length) -> Mapping[str, Any]:
        return self.lengths[length] if self.lengths else {}

    def solo_rules(self, length: Length) -> Mapping[str, Any]:
        return {**self.solo_options, **self.rules_for(length)}
