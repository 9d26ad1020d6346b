"""A helper that answers each request with itself."""

import os


def serve(_, requests, replies):
    for line in requests:
        os.write(replies, line)
