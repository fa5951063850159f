"""Runs hosted DQ service functions. outside.ts describes the requests and replies.

Pyodide calls `answer` with a request's JSON. Under python3, `serve` does so for each line of standard input.
"""

import contextlib
import io
import json
import linecache
import os
import sys
import traceback
import types

MOST_PRINTED = 4000

loaded = {}


class Tail(io.RawIOBase):
    """Keeps only the end of what is printed, since a script may print for every row."""

    kept = b""

    def writable(self):
        return True

    def write(self, printed):
        self.kept = (self.kept + bytes(printed))[-MOST_PRINTED:]
        return len(printed)


def load(name, source):
    """A module runs once, so that its lookup tables last from batch to batch."""
    if name not in loaded or loaded[name][0] != source:
        # Its own name might hide a package that it imports.
        module = types.ModuleType(f"hosted_{name}")
        module.__file__ = file = f"{name}.py"
        linecache.cache[file] = (len(source), None, source.splitlines(True), file)
        sys.modules[module.__name__] = module
        exec(compile(source, file, "exec"), vars(module))
        loaded[name] = (source, module)
    return loaded[name][1]


def failure_of(error, file):
    frames = traceback.extract_tb(error.__traceback__)
    own = [place for place, frame in enumerate(frames) if frame.filename == file]
    line = frames[own[-1]].lineno if own else None
    if isinstance(error, SyntaxError) and error.filename == file:
        line = error.lineno
    shown = traceback.format_list(frames[own[0] :] if own else [])
    is_missing = isinstance(error, ModuleNotFoundError) and error.name
    return {
        "message": f"{type(error).__name__}: {error}",
        "line": line,
        "traceback": "".join(shown + traceback.format_exception_only(type(error), error)),
        "missingPackage": error.name.split(".")[0] if is_missing else None,
    }


def answer(request_json):
    request = json.loads(request_json)
    reply = {"functions": []}
    tail = Tail()
    printed = io.TextIOWrapper(tail, encoding="utf-8", errors="replace", write_through=True)
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            names = vars(load(request["module"], request["source"]))
            reply["functions"] = [name for name in names if name.startswith("idq_") and callable(names[name])]
            call = request.get("call")
            if call:
                text = names[call["function"]](call["text"], call["parameters"])
                if not isinstance(text, str):
                    raise TypeError(f"{call['function']} must return its table as text, not {type(text).__name__}")
                reply["text"] = text
    except (Exception, SystemExit) as error:
        reply["failure"] = failure_of(error, f"{request['module']}.py")
    return json.dumps({**reply, "printed": tail.kept.decode(errors="replace")})


def serve():
    # The script, its C extensions and its child processes get other streams than the protocol's.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    for line in requests:
        print(answer(line), file=replies, flush=True)


if __name__ == "__main__" and sys.platform != "emscripten":
    serve()
