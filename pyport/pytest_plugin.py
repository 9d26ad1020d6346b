"""The `parity` fixture. pytest imports this wherever pyport is installed, so the harness loads only on first use."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from pyport.parity import Result


# Session scope, because Hypothesis refuses a fixture that is not made anew for each example.
@pytest.fixture(scope="session")
def parity() -> Callable[..., Result]:
    """parity(ref, port, *args, **options) runs `pyport.parity.check` and fails the test on anything but a match."""
    from pyport.parity import check
    from pyport.report.terminal import as_text

    def require_match(*args: Any, **options: Any) -> Result:
        __tracebackhide__ = True
        result = check(*args, **options)
        if result.verdict != "match":
            pytest.fail(as_text(result), pytrace=False)
        return result

    return require_match
