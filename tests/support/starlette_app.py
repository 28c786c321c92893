"""An app with Starlette's compression. The path names the cure that it tries."""

import asyncio
import json
import socket

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import StreamingResponse
from starlette.routing import Route

HEADERS = {
    "identity": {"Content-Encoding": "identity"},
    "event-stream": {"Content-Type": "text/event-stream"},
    "x-accel": {"X-Accel-Buffering": "no"},
}


async def words():
    for word in range(60):
        await asyncio.sleep(0.02)
        yield f"data: {json.dumps({'token': f' w{word}'})}\n\n"
    yield "data: [DONE]\n\n"


def reply(request):
    headers = {"Content-Type": "text/plain"} | HEADERS.get(request.path_params["cure"], {})
    return StreamingResponse(words(), headers=headers)


if __name__ == "__main__":
    app = Starlette(routes=[Route("/{cure}", reply)], middleware=[Middleware(GZipMiddleware)])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
