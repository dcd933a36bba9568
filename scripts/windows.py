"""What scripts/install and scripts/run do, for run.cmd: Windows has no sh."""

import os
import re
import signal
import subprocess
import sys
import venv
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(extra):
    stamp = VENV / f"installed-{extra or 'plain'}"
    needs = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = f"{ROOT} {zlib.crc32(needs)}".encode()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing Facedown in .venv. This takes a minute, and happens once.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
        venv.create(VENV, clear=True, with_pip=True)
    project = f".[{extra}]" if extra else "."
    command = [*pip, "install", "--constraint", "constraints.txt", "--editable", project]
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Facedown could not be installed. The reason is above.")
    stamp.write_bytes(wanted)


def main(arguments):
    asked = " ".join([*arguments, os.environ.get("FACEDOWN_DATABASE", "")])
    install("postgres" if re.search("postgres.*://", asked) else None)
    with subprocess.Popen([PYTHON, "-m", "facedown", "serve", *arguments]) as server:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server hears Ctrl+C too, and stops.
        return server.wait()


sys.exit(main(sys.argv[1:]))
