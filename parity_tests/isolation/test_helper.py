"""A wait for a helper's reply ends on time."""

import os
import signal
import threading

import pytest

from pyport.parity.isolation.helper import Helper


@pytest.fixture
def interruptions():
    """As on a busy machine, where a short wait may be over before it has begun."""
    before = signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, 5e-5, 5e-5)
    yield
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, before)


@pytest.fixture
def echo():
    helper = Helper("parity_tests.isolation.echo", None, dict(os.environ))
    rescue = threading.Timer(120, helper.send, ["the wait never ended"])
    rescue.start()
    yield helper
    rescue.cancel()
    helper.close()


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_a_wait_that_is_over_as_it_begins_ends(echo, interruptions):
    for number in range(10_000):
        echo.send(number)
        assert echo.reply(60) == str(number)
        assert echo.reply(3e-6) == ""
