"""`chesterton serve`: takes the standard streams for the protocol and runs the server."""

import argparse
import gc
import logging
import os
import sys
from typing import BinaryIO


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="chesterton serve", description="Runs the language server for an editor.")
    parser.add_argument("--stdio", action="store_true", help="speak on stdin and stdout, which is the default")
    parser.add_argument("--clientProcessId", type=int, metavar="PID", help="end when this process does")
    options = parser.parse_args(arguments[1:])
    if sys.stdin.isatty():
        print("chesterton serve is waiting for an editor to speak on stdin. Ctrl-C ends it.", file=sys.stderr)
    incoming, outgoing = claim_streams()
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Both report what they meet as errors. Whatever matters of that reaches `Client.fault` as well.
    for library in ("pygls", "watchfiles"):
        logging.getLogger(library).setLevel(logging.CRITICAL)

    from chesterton.lsp.server import Server

    server = Server()
    # The protocol's types are many and permanent. A collection that walked them would stall a keystroke.
    gc.freeze()
    server.serve(incoming, outgoing, editor=options.clientProcessId)


def claim_streams() -> tuple[BinaryIO, BinaryIO]:
    """Moves the protocol to descriptors of its own, which no stray `print` and no child process can reach."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return incoming, outgoing
