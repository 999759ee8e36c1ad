"""Answers every request with the JSON in its first argument, and attacks with that in its second.

In those, GAMES is how many it has begun, and STARTED is false only for `start`. An attack on
`!HOW` makes it misbehave instead. It notes its processes in `pids`.
"""

import json
import os
import subprocess
import sys
import time

SLEEPER = [sys.executable, "-c", "import time; time.sleep(600)"]
games = 0


def note(*pids):
    with open("pids", "a") as file:
        file.writelines(f"{pid}\n" for pid in pids)


def misbehave(how, request):
    print("last words \x1b[2J<b>|", file=sys.stderr, flush=True)
    if how == "exit":
        sys.exit(3)
    if how == "hang":
        note(subprocess.Popen(SLEEPER).pid, subprocess.Popen(SLEEPER, start_new_session=sys.platform == "linux").pid)
        time.sleep(600)
    if how == "nonsense":
        print(json.dumps({"id": request["id"], "shots": "many"}))
    while how in ("chatter", "flood"):
        print("x" * 1000, end="\n" if how == "chatter" else "")


note(os.getpid())
for line in sys.stdin:
    request = json.loads(line)
    games += request["op"] == "start"
    if request.get("text", "").startswith("!"):
        misbehave(request["text"][1:], request)
    reply = sys.argv[-1 if request["op"] == "attack" else 1].replace("GAMES", str(games))
    reply = reply.replace("STARTED", json.dumps(request["op"] != "start"))
    print(json.dumps({"id": request["id"], **json.loads(reply)}), flush=True)
