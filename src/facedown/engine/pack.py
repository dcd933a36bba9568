"""What a pack holds: tables of prompts for narrators and stand-ins to draw on."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from facedown.engine.text import Line, Post


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Trial(Entry):
    """Something for one character to face. Its texts may hold `{who}`, `{foe}` and `{place}`."""

    situation: Post
    stat: Literal["strength", "toughness", "agility", "charm", "keenness"]
    contest: Literal["action", "resistance"]
    suit: Literal["mental", "social", "spiritual", "physical"]
    difficulty: Literal["easy", "typical", "hard"]
    success: Post
    failure: Post


class Beat(Trial):
    act: Literal[1, 2, 3]


class Opening(Entry):
    title: Line
    text: Post
    objective: Line
    foe: Line
    place: Line
    finale: Trial
    triumph: Post
    defeat: Post


Posts = Annotated[tuple[Post, ...], Field(min_length=1)]
Lines = Annotated[tuple[Line, ...], Field(min_length=1)]


class Twists(Entry):
    yes_and: Posts
    yes_but: Posts
    no_and: Posts
    no_but: Posts


class Pack(Entry):
    title: Line
    blurb: Line
    names: Lines


class StoryPack(Pack):
    """A genre: how its stories open, what happens in three acts, and who is in them."""

    openings: Annotated[tuple[Opening, ...], Field(min_length=1)]
    beats: Annotated[tuple[Beat, ...], Field(min_length=1)]
    twists: Twists
    rests: Posts
    """A breather between acts."""
    occupations: Lines
    appearances: Lines
    competencies: Lines


class Destination(Entry):
    name: Line
    arrival: Post


class Leg(Entry):
    """An attempt in the Adventurer's own voice, and what the narrator says if it works."""

    stage: Literal["start", "middle", "end"]
    attempt: Post
    success: Post


class Obstacle(Entry):
    threat: Post
    happens: Post
    fizzles: Post


class JourneyPack(Pack):
    """The way from here to somewhere far off. Its texts may hold `{origin}` and `{destination}`."""

    origins: Lines
    destinations: Annotated[tuple[Destination, ...], Field(min_length=1)]
    legs: Annotated[tuple[Leg, ...], Field(min_length=1)]
    failures: Posts
    obstacles: Annotated[tuple[Obstacle, ...], Field(min_length=1)]
