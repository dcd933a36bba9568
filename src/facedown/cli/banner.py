"""What the server says when it is ready."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from io import StringIO

import segno
import typer

HOW_TO_STOP = "Press Ctrl+C to stop."
_WHITE, _BLACK = 231, 16
"""Of a terminal's 256 colours. A theme changes only the first sixteen."""


def banner(
    here: str,
    database: str,
    *,
    public: str | None,
    lan: Sequence[str] | None,
    host_link: str | None = None,
) -> str:
    """`lan` has the addresses for phones, best first, or is None if only loopback is served.

    A shared server has a `host_link`, and says the rest when a relay has answered.
    """
    lines = [f"Facedown is running at {here}", f"Tables are kept in {database}", ""]
    if host_link:
        lines += [f"To open a table, go to {host_link}"]
        lines += ["Keep that link to yourself. Friends need only a table's invitation or code.", ""]
        lines += [f"Phones on this network can also join at {lan[0]}"] if lan else []
        return "\n".join([*lines, "Asking for a public address…"])
    if public:
        lines += [f"Players join at {public}"]
    elif lan is None:
        lines += [
            "Only this computer can join. Start again with --lan to let in phones on this "
            "network, or with --share for friends anywhere."
        ]
    elif not lan:
        lines += ["This computer is on no network, so phones cannot join. Connect and start again."]
    else:
        lines += [f"Phones on this network can join at {lan[0]}", qr_code(lan[0])]
        if lan[1:]:
            lines += [f"If they cannot reach it, try {' or '.join(lan[1:])}"]
    return "\n".join([*lines, HOW_TO_STOP])


def qr_code(address: str) -> str:
    """In colours of its own: in a light terminal's it would be a negative, which phones miss."""
    drawing = StringIO()
    segno.make_qr(address).terminal(out=drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    return "".join(f"{typer.style(row, fg=_WHITE, bg=_BLACK)}\n" for row in rows)


def say(text: str) -> None:
    # A terminal, or a file that stands in for one, may lack the QR code's characters.
    encoding = sys.stdout.encoding
    # Colours are kept in a pipe too, which is how `docker run` and `tee` reach a terminal.
    with suppress(OSError):  # The game goes on if the terminal has gone.
        typer.echo(text.encode(encoding, "replace").decode(encoding), color=True)
