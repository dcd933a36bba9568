"""Commands that take a game's name, and then that game's house rules as flags."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import typer
from pydantic.fields import FieldInfo
from typer.core import TyperCommand, TyperGroup

from facedown.cli.failure import fail
from facedown.engine.errors import Malformed
from facedown.engine.game import AnyGame

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]


class _Games(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name = args[0].strip().lower()
        if name not in self.commands:
            fail(f"There is no game called “{args[0]}”. Choose from {', '.join(self.commands)}.")
        return super().resolve_command(ctx, [name, *args[1:]])


class _Game(TyperCommand):
    """With plain help, since the boxed kind cuts a long house rule short at 80 columns."""

    def __init__(self, *args: Any, **more: Any) -> None:
        super().__init__(*args, **more)
        self.rich_markup_mode = None


def per_game(command: Callable[..., None], games: Iterable[AnyGame]) -> typer.Typer:
    """A sub-command for each game. It calls `command(game, options, ...)` with its other flags."""
    app = typer.Typer(
        cls=_Games, help=command.__doc__, no_args_is_help=True, subcommand_metavar="GAME [FLAGS]"
    )
    for game in games:
        app.command(game.id, cls=_Game, help=f"{game.title}. {game.blurb}")(
            _for_game(command, game)
        )
    return app


def _for_game(command: Callable[..., None], game: AnyGame) -> Callable[..., None]:
    house_rules = game.options.model_fields

    def run(**flags: Any) -> None:
        try:
            options = game.read_options({name: flags.pop(name) for name in house_rules})
        except Malformed as error:
            fail(error)
        command(game, options, **flags)

    # Typer makes flags from a function's signature, so this one is given the game's.
    parameters = list(inspect.signature(command).parameters.values())[2:]
    parameters += [_flag(name, field) for name, field in house_rules.items()]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _flag(name: str, field: FieldInfo) -> inspect.Parameter:
    flag = typer.Option(help=f"{field.title}. {field.description}")
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=field.default,
        annotation=Annotated[field.annotation, flag],
    )
