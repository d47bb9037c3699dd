"""Opens a page's socket in this process. It reads on a thread, so the test must commit."""

from contextlib import asynccontextmanager

from asgiref.testing import ApplicationCommunicator

from games.live import routing

OPENS = "opens"
_PATIENCE = 20


def headers_of(client):
    cookies = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
    return {"Host": "testserver", "Origin": "http://testserver", "Cookie": cookies}


@asynccontextmanager
async def connected(address, headers):
    """The socket's `answer` is OPENS, or the status that refused it."""
    path, _, query = address.partition("?")
    scope = {
        "type": "websocket",
        "path": path,
        "query_string": query.encode(),
        "client": ("127.0.0.1", 1),
        "headers": [(name.lower().encode(), text.encode()) for name, text in headers.items()],
    }
    socket = ApplicationCommunicator(routing.sockets, scope)
    await socket.send_input({"type": "websocket.connect"})
    first = await socket.receive_output(_PATIENCE)
    socket.answer = OPENS if first["type"] == "websocket.accept" else first.get("status", 403)
    try:
        yield socket
    finally:
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(_PATIENCE)


async def knock(address, headers):
    async with connected(address, headers) as socket:
        return socket.answer


async def next_of(socket, kind):
    """Skips any other message. It gives up sooner than the periodic check comes round."""
    while (message := await socket.receive_output(_PATIENCE))["type"] != f"websocket.{kind}":
        assert message["type"] != "websocket.close", message
    return message
