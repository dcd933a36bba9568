"""What the server says when it is ready."""

from collections.abc import Sequence
from io import StringIO

import segno


def banner(here: str, database: str, *, public: str | None, lan: Sequence[str] | None) -> str:
    """`lan` has the addresses for phones, best first, or is None if only loopback is served."""
    lines = [f"Facedown is running at {here}", f"Tables are kept in {database}", ""]
    if public:
        lines += [f"Players join at {public}"]
    elif lan is None:
        lines += ["Only this computer can join. To let phones in, start again with --lan."]
    elif not lan:
        lines += ["This computer is on no network, so phones cannot join. Connect and start again."]
    else:
        lines += [f"Phones on this network can join at {lan[0]}", _qr(lan[0])]
        if lan[1:]:
            lines += [f"If they cannot reach it, try {' or '.join(lan[1:])}"]
    return "\n".join([*lines, "Press Ctrl+C to stop."])


def _qr(address: str) -> str:
    drawing = StringIO()
    segno.make_qr(address).terminal(out=drawing, compact=True, border=2)
    return drawing.getvalue()
