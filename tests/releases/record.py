#!/usr/bin/env python3
"""Records what a release says about the databases that it wrote.

usage: record.py RELEASED_WHIST FOLDER

For each NAME.db.gz in FOLDER this writes NAME.json.gz, which the tests hold every later version to.
private.db.gz is opened as the private game, and any other by `whist serve`. Needs libfaketime.
"""

import glob
import gzip
import hashlib
import http.client
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any


def match_id(bits: int) -> str:
    return "".join("0123456789abcdefghjkmnpqrstvwxyz"[bits >> 5 * place & 31] for place in range(11, -1, -1))


def token(player: int) -> str:
    return f"{player:064x}"


def column(db: sqlite3.Connection, query: str, *values: int) -> list[Any]:
    return [row[0] for row in db.execute(query, values)]


def match_in_play(db: sqlite3.Connection, match: int) -> dict[str, Any]:
    """Who can come back to a match, and how far its last hand had got."""
    deal, plays = "", []
    for body in column(db, "SELECT body FROM steps WHERE match_id = ? ORDER BY seq", match):
        for event in json.loads(body)["events"]:
            if "dealt" in event:
                deal, plays = event["dealt"]["dealing"]["deal"], []
            elif "played" in event:
                plays.append(event["played"]["card"])
            elif "took_back" in event:
                del plays[event["took_back"]["cards"] :]
    seats = db.execute(
        "SELECT seat, id, deleted FROM seats JOIN players ON id = player_id WHERE match_id = ?", [match]
    ).fetchall()
    return {
        "id": match_id(match),
        "tokens": {"NESW"[seat]: token(player) for seat, player, deleted in seats if not deleted},
        "gone": ["NESW"[seat] for seat, _, deleted in seats if deleted],
        "deal": deal,
        "plays": plays,
    }


def questions(db: sqlite3.Connection, private: bool) -> list[tuple[str, str]]:
    """Paths and tokens. A server soon plays a public match on by itself, so what that touches comes first."""
    live = "SELECT id FROM matches WHERE stage = 'playing' AND public = 1"
    players = db.execute(
        f"SELECT id, id IN (SELECT player_id FROM seats WHERE match_id IN ({live})) IS 1 FROM players WHERE deleted = 0"
    )
    asked = [(soon, "/account/data.json", token(player)) for player, soon in players]
    matches = db.execute(f"SELECT id, id IN ({live}) FROM matches")
    asked += [(soon, f"/t/{match_id(match)}/record.json", "") for match, soon in matches]
    asked += [(0, f"/join/{code}", "") for code in column(db, "SELECT code FROM codes")]
    if not private:
        asked += [(0, f"/leaderboard?games={games}", "") for games in ["minnesota", "trump"]]
    return [(path, who) for _, path, who in sorted(asked, reverse=True)]


def ask(address: str, path: str, who: str) -> Any:
    connection = http.client.HTTPConnection(address)
    connection.request("GET", path, headers={"Cookie": f"whist_session={who}"} if who else {})
    response = connection.getresponse()
    text = response.read().decode()
    if response.status == 303:
        return response.getheader("location")
    if response.status != 200:
        sys.exit(f"{path}: {response.status} {text}")
    return json.loads(text) if path.endswith(".json") else re.findall(r'href="/players/(\d+)"', text)


def record(whist: str, packed: Path, file: Path) -> dict[str, Any]:
    private = packed.name == "private.db.gz"
    file.write_bytes(gzip.decompress(packed.read_bytes()))
    db = sqlite3.connect(file)
    # A minute after the last move.
    now = column(db, "SELECT (MAX(at) / 1000 + 60) * 1000 FROM steps")[0]
    # Tokens are stored only as hashes, so each player gets one more session whose token is known.
    rows = ", ".join(
        f"('{hashlib.sha256(token(player).encode()).hexdigest()}', {player}, {now}, {now})"
        for player in column(db, "SELECT id FROM players WHERE deleted = 0 ORDER BY id")
    )
    sign_in = f"INSERT INTO sessions (token_hash, player_id, created_at, seen_at) VALUES {rows}"
    db.executescript(sign_in)
    playing = column(db, "SELECT id FROM matches WHERE stage = 'playing' ORDER BY id")
    in_play = [match_in_play(db, match) for match in playing]
    finished = [match_id(match) for match in column(db, "SELECT id FROM matches WHERE stage = 'over' ORDER BY id")]
    asked = questions(db, private)
    db.close()

    date = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(now / 1000))
    clock = {
        "LD_PRELOAD": glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")[0],
        "FAKETIME": f"@{date}",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "TZ": "UTC",
    }
    command = [whist, "--no-open" if private else "serve", "--database", f"sqlite://{file}", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, env=os.environ | clock, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split("http://")[1].strip("/\n")
            answers = [{"path": path, "token": who, "answer": ask(address, path, who)} for path, who in asked]
        finally:
            server.kill()
    return {"now": now, "date": date, "sign_in": sign_in, "finished": finished, "in_play": in_play, "answers": answers}


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    for packed in sorted(Path(sys.argv[2]).glob("*.db.gz")):
        with tempfile.TemporaryDirectory() as folder:
            text = json.dumps(record(sys.argv[1], packed, Path(folder) / "whist.db"), indent=1)
        packed.with_name(packed.name.replace(".db.", ".json.")).write_bytes(gzip.compress(text.encode(), mtime=0))


main()
