"""Adds every game's moves to the OpenAPI description, since no one type can list them."""

from collections.abc import Iterable
from typing import Any

from fastapi import FastAPI
from pydantic.json_schema import models_json_schema

from facedown.engine import common
from facedown.engine.game import AnyGame
from facedown.tables import moves
from facedown.web.api.schemas import Error


def describe_moves(app: FastAPI, games: Iterable[AnyGame]) -> None:
    kinds = [*(move for game in games for move in game.moves), *common.MOVES, *moves.MOVES]
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        description = generate()
        references, schemas = models_json_schema(
            [(kind, "validation") for kind in kinds], ref_template="#/components/schemas/{model}"
        )
        for kind in kinds:
            schema = schemas["$defs"][references[kind, "validation"]["$ref"].rpartition("/")[2]]
            schema["required"] = ["type", *schema.get("required", ())]
        description["components"]["schemas"] |= schemas["$defs"] | {
            "Error": Error.model_json_schema()
        }
        body = description["paths"]["/api/tables/{table}/moves"]["post"]["requestBody"]
        body["content"]["application/json"]["schema"] = {"anyOf": list(references.values())}
        return description

    app.openapi = openapi  # type: ignore[method-assign]
