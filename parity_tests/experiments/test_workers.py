"""Several processes, and a real Dask cluster on loopback, give the serial run's results."""

import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cloudpickle
import psutil
import pytest
from distributed import Client, LocalCluster, Status
from sklearn.datasets import make_classification

from pyport.experiments import workers as workers_module
from pyport.experiments.evaluation import run_splits
from pyport.experiments.models import ModelChoice, choose_model
from pyport.experiments.splits import draw_splits
from pyport.experiments.workers import workers
from pyport.readers import BadInput, Layout, Samples

X, Y = make_classification(90, 5, n_informative=3, n_classes=3, class_sep=0.7, random_state=0)
SAMPLES = Samples("table", X, Y.astype(str), range(90), Layout((5,)))
TUNED = choose_model("linear", SAMPLES, pso=True, settings=["n_particles=4", "n_iterations=3", "n_epochs=20"])
LOOPBACK = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "worker_dashboard_address": None}


def results(count, choice=TUNED, **where):
    with workers(**where):
        trials = list(run_splits(choice, SAMPLES, draw_splits(SAMPLES, count)))
    return [(trial.predicted.tolist(), trial.pso_history.tolist()) for trial in trials]


@pytest.mark.parametrize("count", [1, 4], ids=["particles", "splits"])
def test_two_processes(count):
    assert results(count, jobs=2) == results(count)


@dataclass(frozen=True)
class Held(ModelChoice):
    """Each fit signs in, then waits for the go-ahead, so that a worker is surely ended in the middle of one."""

    folder: Path

    def fit(self, X, labels):
        (self.folder / f"{psutil.Process().pid}.pid").touch()
        wait_until((self.folder / "go").exists)
        return ModelChoice.fit(self, X, labels)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_cluster_that_loses_a_worker(tmp_path):
    cloudpickle.register_pickle_by_value(sys.modules[__name__])  # the workers cannot import a test
    held = Held(TUNED.name, TUNED.estimator, tmp_path)
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as cluster, ThreadPoolExecutor() as background:
        address = cluster.scheduler_address
        assert results(1, scheduler=address) == results(1)
        with Client(cluster, set_as_default=False) as client:
            assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= 3

        run = background.submit(results, 6, held, scheduler=address)
        wait_until(lambda: run.done() or len(list(tmp_path.glob("*.pid"))) == 2)
        nanny = cluster.workers[0]
        assert (tmp_path / f"{nanny.pid}.pid").exists()
        nanny.status = Status.closing_gracefully  # or it would start a replacement
        psutil.Process(nanny.pid).kill()
        wait_until(lambda: len(cluster.scheduler.workers) == 1)
        (tmp_path / "go").touch()
        assert run.result(timeout=120) == results(6)


def test_a_scheduler_without_workers_and_an_address_without_one(monkeypatch):
    monkeypatch.setattr(workers_module, "SECONDS_TO_WAIT", 2)
    with LocalCluster(n_workers=0, **LOOPBACK) as cluster, pytest.raises(BadInput, match="has no workers"):
        results(2, scheduler=cluster.scheduler_address)
    with socket.socket() as ours:  # bound, so that the port is nobody else's, but not listening
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(BadInput, match="Cannot reach a Dask scheduler"):
            results(2, scheduler=f"127.0.0.1:{ours.getsockname()[1]}")
