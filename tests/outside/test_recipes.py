"""The recipes in docs/hosting.md, read from it and run. Only addresses and paths are changed."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.support.nginx import nginx
from tests.support.party import Party
from tests.support.postgres import PASSWORD, Postgres, programs
from tests.support.server import Server, environment, eventually, free_port

ROOT = Path(__file__).parents[2]
HOSTING = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
DOCKERFILE = (ROOT / "deploy" / "Dockerfile").read_text().replace("\\\n", "")


def changed(text, changes):
    for theirs, ours in changes.items():
        assert theirs in text
        text = text.replace(theirs, str(ours))
    return text


def recipe(heading, changes=None):
    found = re.search(rf"^## {heading}\n.*?```sh\n(.*?)```", HOSTING, re.DOTALL | re.MULTILINE)
    return changed(found[1], changes or {})


def steps(instruction):
    return re.findall(rf"^{instruction} (.+)", DOCKERFILE, re.MULTILINE)


def shell(script, env, cwd=ROOT):
    subprocess.run(["sh", "-ec", script], env=env, cwd=cwd, check=True)


def is_up(port):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).is_success


@contextmanager
def serving(script, env, *ports, typed=""):
    """Run a recipe that starts servers on these ports, and yield them."""
    with subprocess.Popen(
        ["sh", "-ec", f"{script}\nwait"],
        env=env,
        cwd=ROOT,
        stdin=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            process.stdin.write(typed)
            process.stdin.close()
            eventually(lambda: process.poll() is not None or all(map(is_up, ports)), 300)
            assert process.poll() is None, "The recipe failed."
            yield [Server("", port=port) for port in ports]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
    eventually(lambda: not any(map(is_up, ports)))


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    """The Dockerfile's steps, in a folder and a virtual environment. It makes no user."""
    folder = tmp_path_factory.mktemp("image")
    subprocess.run([sys.executable, "-m", "venv", folder / "python"], check=True)
    for *sources, target in map(str.split, steps("COPY")):
        target = folder / target.strip("/")
        for source in (ROOT / name for name in sources):
            if source.is_dir():
                shutil.copytree(source, target)
            else:
                target.mkdir(exist_ok=True)
                shutil.copy(source, target)
    (run,) = steps("RUN")
    changes = {
        "useradd --uid 1000 facedown": "true",
        "-o facedown": f"-o {os.getuid()}",
        "/source": folder / "source",
        "/data": folder / "data",
    }
    shell(changed(run, changes), within(folder), cwd=folder)
    return folder


def within(image, **settings):
    return environment(**settings) | {"PATH": f"{image}/python/bin:{os.environ['PATH']}"}


def test_the_dockerfiles_steps_make_a_healthy_server_that_the_commands_can_reach(image):
    port = free_port()
    (variables,) = steps("ENV")
    variables = changed(variables, {"/data": image / "data", "0.0.0.0": "127.0.0.1"})
    env = within(image, port=port) | dict(each.split("=") for each in variables.split())
    command = [word for kind in ("ENTRYPOINT", "CMD") for word in json.loads(*steps(kind))]
    with serving(shlex.join(command), env, port) as (server,):
        party = Party.gather(server)
        party.play(3)
        check = changed(*steps("HEALTHCHECK CMD"), {"8000": port})
        subprocess.run(json.loads(check), env=env, check=True)
        (listing,) = re.findall("docker exec facedown (.+)", recipe("Docker"))
        assert party.code in subprocess.check_output(listing.split(), env=env, text=True)


def test_the_systemd_recipe_installs_what_its_unit_starts(image, tmp_path):
    places = {"/opt/facedown": image / "python", "/etc/facedown.env": tmp_path / "env"}
    changes = {"/etc/systemd/system/": tmp_path, "systemctl enable --now facedown": ""}
    shell(recipe("systemd", places | changes), within(image))
    unit = changed((tmp_path / "facedown.service").read_text(), places | {"/var/lib": tmp_path})
    variables = [*re.findall("^Environment=(.+)", unit, re.M), (tmp_path / "env").read_text()]
    port = free_port()
    env = environment(port=port) | dict(each.strip().split("=") for each in variables)
    with serving(re.search("ExecStart=(.+)", unit)[1], env, port) as (server,):
        Party.gather(server).play(3)
    assert (tmp_path / "facedown" / "facedown.sqlite").exists()


def test_the_postgresql_recipe_gives_two_servers_one_table(image):
    one, two = free_port(), free_port()
    with Postgres() as postgres:
        # As a new installation is: a superuser named postgres, and nobody named facedown.
        with psycopg.connect(postgres.url("postgres"), autocommit=True) as db:
            db.execute(f"CREATE ROLE postgres SUPERUSER LOGIN PASSWORD '{PASSWORD}'")
        as_postgres = postgres.url("postgres").replace("facedown:", "postgres:")
        with psycopg.connect(as_postgres, autocommit=True) as db:
            db.execute("ALTER ROLE facedown RENAME TO founder")
        sudo = f"PGHOST=127.0.0.1 PGUSER=postgres PGPASSWORD={PASSWORD} {programs()}/"
        changes = {"PASSWORD": "typed", "8000": one, "8001": two, "sudo -u postgres ": sudo}
        env = within(image) | {"PGPORT": str(postgres.port)}
        script = recipe("PostgreSQL", changes)
        with serving(script, env, one, two, typed="typed\ntyped\n") as (first, second):
            party = Party.gather(first)
            party.through(second).say("Bo", "From the other server.")
            assert party.lines() == ["From the other server."]


def test_the_proxy_and_backup_recipes_work_together(image, tmp_path):
    inner, outer = free_port(), free_port()
    env = within(image, port=inner, database=tmp_path / "facedown.sqlite")
    script = recipe("A reverse proxy", {"example.org": f"127.0.0.1:{outer}"})
    with serving(script, env, inner) as (server,), nginx(tmp_path, outer, inner) as tls:
        party = Party.gather(server)
        page = f"https://127.0.0.1:{outer}/facedown/t/{party.code}"
        assert "Ann" in httpx.get(page, verify=tls, trust_env=False).raise_for_status().text
        shell(recipe("Backups", {"/backups": tmp_path / "backups"}), env)
    with Server(*(tmp_path / "backups").iterdir()) as restored:
        party.through(restored).play(1)
