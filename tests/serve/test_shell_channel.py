"""The server's line to a page's kernel."""

import asyncio

import zmq
import zmq.asyncio
from jupyter_client.session import Session

from rmwidgets.serve.kernels import ShellChannel


async def run_ready_callbacks():
    """Run the event loop for enough iterations to start a task and handle its socket's pending events."""
    loop = asyncio.get_running_loop()
    for _ in range(10):
        iteration = loop.create_future()
        loop.call_soon(iteration.set_result, None)
        await iteration


async def send_as_the_reply_arrives():
    session = Session()
    with (
        zmq.asyncio.Context() as context,
        context.socket(zmq.DEALER) as socket,
        zmq.Context.shadow(context.underlying).socket(zmq.DEALER) as kernel,
    ):
        socket.linger = kernel.linger = 0
        kernel.bind("inproc://shell")
        socket.connect("inproc://shell")
        channel = ShellChannel(socket, session)
        reply = asyncio.create_task(channel.get_msg())
        await run_ready_callbacks()
        assert socket._recv_futures, "get_msg is not waiting on the socket"
        session.send(kernel, "execute_reply")
        channel.send(session.msg("comm_msg"))
        heard_by_server = await asyncio.wait_for(reply, 5)
        _, heard_by_kernel = session.recv(kernel)
        return heard_by_server["msg_type"], heard_by_kernel["msg_type"]


def test_a_reply_is_heard_though_it_arrives_during_a_send():
    assert asyncio.run(send_as_the_reply_arrives()) == ("execute_reply", "comm_msg")
