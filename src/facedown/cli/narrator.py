"""`facedown narrator`."""

import typer

from facedown.cli.configuration import read_settings
from facedown.cli.failure import fail

app = typer.Typer(no_args_is_help=True, help="Try the language model that gives bots a voice.")


@app.command()
def check() -> None:
    """Ask the model for one line, and say what is wrong if it cannot be used."""
    settings = read_settings()
    if settings.narrator_url is None:
        fail(
            "No model is set, so bots use the packs' words: put an address such as "
            "http://127.0.0.1:11434/v1 in FACEDOWN_NARRATOR_URL."
        )
    import asyncio

    from facedown.voice import check as trial
    from facedown.voice.failures import Failure

    typer.echo("Asking the model for a line. One that has to load may take a minute.")
    try:
        text, seconds = asyncio.run(trial.check(settings))
    except Failure as failure:
        fail(failure)
    typer.echo(f"The model works. In {seconds:.1f} seconds it wrote:\n\n{text}")
