"""Copies a database's one table until there are so many, and prints the code of a copy."""

import sqlite3
import sys
from contextlib import closing

from facedown.tables.codes import new_code


def multiply(database: str, count: int) -> str:
    with closing(sqlite3.connect(database)) as db, db:
        ((original, opened),) = db.execute("SELECT id, opened FROM tables")
        codes = sorted({new_code() for _ in range(count - 1)} - {original})
        db.executemany("INSERT INTO tables VALUES (?, ?)", [(code, opened) for code in codes])
        db.executemany(
            "INSERT INTO log SELECT ?, seq, at, game, request, body, snapshot"
            " FROM log WHERE table_id = ?",
            [(code, original) for code in codes],
        )
    return codes[-1]


if __name__ == "__main__":
    print(multiply(sys.argv[1], int(sys.argv[2])))
