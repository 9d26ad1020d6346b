"""The process that answers for a run's changes of mode and date must outlast a signal."""

import select

from pyport.parity.isolation import attributes

LISTENER = 7


def test_answering_goes_on_after_an_interrupted_look(monkeypatch):
    events, answered = iter([select.POLLERR, select.POLLIN, select.POLLERR, select.POLLIN, select.POLLHUP]), []

    class Kernel:
        def register(self, descriptor, mask):
            assert descriptor == LISTENER

        def poll(self):
            return [(LISTENER, next(events))]

    monkeypatch.setattr(select, "poll", Kernel)
    monkeypatch.setattr(attributes, "_answer_one", lambda listener, scratch: answered.append(listener))
    attributes._answer_all(LISTENER, "scratch")
    assert answered == [LISTENER, LISTENER]
