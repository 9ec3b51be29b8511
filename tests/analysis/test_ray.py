import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_metaphor.analysis import Collection, Document, annotate, annotate_on_ray

SPEECHES = Path(__file__).parents[2] / "examples" / "speeches"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real Ray instance that listens on loopback and calls nobody."""
    home = tmp_path_factory.mktemp("home")
    # Without this file Ray asks cloud metadata services where it is, even with statistics off.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # Loopback only, on Linux too.
        import ray

        with ray.init(
            "local", num_cpus=2, include_dashboard=False, object_store_memory=100_000_000
        ) as instance:
            yield instance.address_info["address"]


def joined(rows, folder):
    return [row for shard in sorted(folder.iterdir()) for row in rows(shard)]


def test_rows_equal_a_plain_runs_when_a_worker_is_killed(cluster, rows, tmp_path):
    from ray._private.state import actors

    texts = [path.read_text("utf-8") for path in sorted(SPEECHES.iterdir())]
    collection = Collection(Document(f"{n}", texts[n % 10], {"n": f"{n}"}) for n in range(800))
    annotate(collection, tmp_path / "plain.csv", summary=tmp_path / "plain-summary.csv")
    killed = []

    def kill_a_worker(characters):
        if not killed:
            worker = next(
                actor
                for actor in actors().values()
                if "ShardWorker" in actor["ActorClassName"] and actor["State"] == "ALIVE"
            )
            os.kill(worker["Pid"], signal.SIGKILL)
            killed.append(worker["ActorID"])

    annotate_on_ray(
        collection,
        tmp_path / "out.csv",
        cluster,
        summary=tmp_path / "summary.csv",
        progress=kill_a_worker,
        shard_characters=10_000,
    )
    assert actors()[killed[0]]["NumRestarts"] == 1
    assert len(list((tmp_path / "out.csv").iterdir())) > 15
    assert joined(rows, tmp_path / "out.csv") == rows(tmp_path / "plain.csv") != []
    assert joined(rows, tmp_path / "summary.csv") == rows(tmp_path / "plain-summary.csv")


def test_the_command_joins_a_running_cluster(cluster, tmp_path):
    annotate(Collection.read([SPEECHES]), tmp_path / "plain.jsonl")
    command = ["annotate", SPEECHES, "-o", tmp_path / "out.jsonl", "--ray", cluster]
    subprocess.run([sys.executable, "-m", "spacy_metaphor", *command], check=True, timeout=300)
    (shard,) = (tmp_path / "out.jsonl").iterdir()
    assert shard.read_bytes() == (tmp_path / "plain.jsonl").read_bytes()
