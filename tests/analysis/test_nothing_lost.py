"""No run costs the user a file, and no mishap costs her a finished run."""

import errno
import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_metaphor.analysis import Collection, Document, annotate, annotator, check_sample
from spacy_metaphor.drafts import KeptAsideError, draft_of, open_whole

pytestmark = pytest.mark.usefixtures("rigged")
posix_only = pytest.mark.skipif(os.name != "posix", reason="signals, modes and shells")


@pytest.fixture(autouse=True)
def text_file(put):
    put("a.txt", "Prices soared, and we ate.")


@pytest.fixture
def open_in_excel(monkeypatch):
    """Windows refuses to replace a file that is open."""
    replace = Path.replace

    def refuse(draft, path):
        if path.name == "open.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, path)

    return lambda: monkeypatch.setattr(Path, "replace", refuse)


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize(
    "command",
    [
        *(f"annotate -o mine.{suffix}" for suffix in ("csv", "jsonl", "conllu", "spacy", "html")),
        "annotate --summary mine.csv",
        "sample -o mine.csv",
    ],
)
def test_a_file_is_replaced_only_when_asked(run, put, monkeypatch, command):
    mine = put(command.split()[-1], "<title>Mine</title>")
    with monkeypatch.context() as patch:
        patch.delattr(annotator, "load_pipeline")  # The refusal comes before any scoring.
        result = run(*command.split(), "a.txt")
    assert result.failed and f"{mine.name} exists" in result.err and "--overwrite" in result.err
    assert mine.read_text() == "<title>Mine</title>"
    assert not run(*command.split(), "a.txt", "--overwrite").failed
    assert b"Mine" not in mine.read_bytes()


def test_a_report_replaces_a_report(run):
    for text in ("First words.", "Later words."):
        assert not run("annotate", "--text", text, "-o", "out.html", "--no-senses").failed
    assert "First words." not in Path("out.html").read_text("utf-8")


def test_ray_keeps_shards_and_other_folders(run, put):
    pytest.importorskip("ray")
    put("shards.csv/part-000000.csv", "corrected")
    put("mine.csv/notes.txt", "mine")
    assert "--overwrite" in run("annotate", "a.txt", "-o", "shards.csv", "--ray", "auto").err
    result = run("annotate", "a.txt", "-o", "mine.csv", "--ray", "auto", "--overwrite")
    assert "more than shards" in result.err


def test_a_folder_replaces_a_folder(run, put):
    put("shards/old", "")
    with draft_of(Path("shards")) as draft:
        (draft / "new").mkdir(parents=True)
    assert os.listdir("shards") == ["new"] and names() == ["a.txt", "shards"]  # noqa: PTH208


def test_a_result_that_cannot_be_moved_is_kept(run, put, rows, open_in_excel):
    put("open.csv", "old")
    put("open-2.csv", "older")
    open_in_excel()
    result = run("annotate", "a.txt", "-o", "open.csv", "--summary", "s.csv", "--overwrite")
    assert result.failed and "The new result is in open-3.csv" in result.err
    assert [Path(name).read_text() for name in ("open.csv", "open-2.csv")] == ["old", "older"]
    assert rows("open-3.csv")[0]["word"] == "soared" and rows("s.csv")[0]["metaphors"] == "1"


def test_a_sample_that_is_kept_aside_takes_its_key_along(run, rows, save_rows, open_in_excel):
    run("sample", "a.txt", "-o", "open.csv")
    open_in_excel()
    assert run("sample", "a.txt", "-o", "open.csv", "--overwrite", "--seed", 7).failed
    for sheet in ("open.csv", "open-2.csv"):
        save_rows(sheet, [row | {"label": int(row["word"] == "soared")} for row in rows(sheet)])
        assert check_sample(sheet)["(all)"].precision[0] == 1


def test_a_file_saved_during_the_run_is_not_replaced(run):
    with pytest.raises(KeptAsideError), open_whole(Path("out.csv")) as file:
        file.write("ours")
        Path("out.csv").write_text("hers")
    assert [Path(name).read_text() for name in ("out.csv", "out-2.csv")] == ["hers", "ours"]


@posix_only
def test_permissions_and_links_are_ordinary(run, put):
    put("private.csv", "old").chmod(0o600)
    Path("link.csv").symlink_to("private.csv")
    run("annotate", "a.txt", "-o", "new.csv", "--summary", "link.csv", "--overwrite")
    assert Path("new.csv").stat().st_mode == Path("a.txt").stat().st_mode
    assert Path("private.csv").stat().st_mode & 0o777 == 0o600
    assert Path("link.csv").is_symlink() and "density" in Path("private.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [(KeyboardInterrupt(), None), (OSError(errno.ENOSPC, "No space"), "Cannot finish.*No space")],
)
def test_a_failed_run_leaves_the_old_output(put, mishap, cause):
    def fail(characters):
        raise mishap

    output, collection = put("out/result.csv", "old"), Collection([Document("a", "We ate.")])
    with pytest.raises((KeyboardInterrupt, ValueError), match=cause):
        annotate(collection, output, summary=output.with_stem("s"), overwrite=True, progress=fail)
    assert [path.read_text() for path in output.parent.iterdir()] == ["old"]


@posix_only
@pytest.mark.parametrize(
    ("block", "name"),
    [
        ("draft_of(Path('out')) as draft:\n draft.mkdir()", "SIGTERM"),
        ("draft_of(Path('out')) as draft:\n draft.touch()", "SIGHUP"),
        ("open_whole(Path('out')) as file:\n file.write('half')", "SIGKILL"),
    ],
)
def test_a_terminated_run_leaves_no_draft(run, block, name):
    program = (
        "import signal\nfrom pathlib import Path\n"
        "from spacy_metaphor.drafts import draft_of, open_whole\n"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL)\n"
        f"with {block}\n signal.raise_signal(signal.{name})"
    )
    status = subprocess.run([sys.executable, "-c", program]).returncode
    assert abs(status) % 128 == signal.Signals[name] and names() == ["a.txt"]


def test_the_summary_is_written_when_the_reader_has_gone(run, rows, monkeypatch):
    class Gone(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    monkeypatch.setattr(sys, "stdout", Gone())
    assert not run("annotate", "a.txt", "--summary", "s.csv").failed
    assert rows("s.csv")[0]["metaphors"] == "1"


def test_standard_output_may_be_closed(run, rows, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert not run("annotate", "a.txt", "--summary", "s.csv").failed
    assert rows("s.csv")[0]["metaphors"] == "1"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_standard_output_is_named(run, monkeypatch):
    with Path("/dev/full").open("w") as full:
        monkeypatch.setattr(sys, "stdout", full)
        result = run("annotate", "a.txt")
    assert result.failed and "No space left" in result.err
