"""The package as a user gets it: outside the checkout, with no extras and no network."""

import subprocess
import sys
import venv
from pathlib import Path
from pydoc_data.topics import topics

import pytest

REPOSITORY = Path(__file__).parents[1]
NO_NETWORK = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("The network was used.")

sys.addaudithook(refuse)
"""
SNIPPET = """
import importlib.metadata, importlib.util, pathlib
import spacy

for library in ("torch", "matplotlib", "nltk", "pypdfium2", "python_calamine", "selectolax"):
    assert importlib.util.find_spec(library) is None, library
assert "NonCommercial" in importlib.metadata.metadata("spacy-metaphor")["License"]
licences = {f.name for f in importlib.metadata.files("spacy-metaphor") if "dist-info" in str(f)}
assert licences >= {"LICENSE", "TERMS.md", "WordNet.txt", "Apache-2.0.txt"}
nlp = spacy.blank("en")
nlp.add_pipe("mwe_tagger")
nlp.add_pipe("metaphor_detector")
doc = nlp(pathlib.Path("manual.txt").read_text("utf-8"))
assert len(list(nlp.pipe(["Prices soared."] * 4, n_process=2))) == 4
assert 0.02 < doc._.metaphor_density < 0.3
print([token.text for token in doc._.metaphors][-4:], doc._.mwes[-1].text)
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / "bin"


@pytest.fixture(params=["wheel", "git"])
def installed(request, programs, tmp_path):
    source = f"git+{REPOSITORY.as_uri()}"
    if request.param == "wheel":
        build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, REPOSITORY]
        subprocess.run(build, check=True, capture_output=True)
        (source,) = tmp_path.glob("*.whl")
    for command in (["uninstall", "--yes", "spacy-metaphor"], ["install", source]):
        subprocess.run([programs / "pip", "--quiet", *command], check=True, cwd=tmp_path)
    return programs


def test_a_bare_install_reads_a_long_real_text(installed, tmp_path, sentence):
    # Python's reference manual is real English that every machine has.
    words = " ".join(topics.values()).split(" ")
    text = " ".join(filter(None, words))[:100_000] + f"\n\n{sentence}"
    assert len(text.split()) > 10_000
    (tmp_path / "manual.txt").write_text(text, "utf-8")
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK)
    home = tmp_path / "home"
    home.mkdir()

    def run(program, *arguments):
        empty_home = {"PYTHONPATH": str(tmp_path), "HOME": str(home)}
        command = [installed / program, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=empty_home, capture_output=True, text=True)

    snippet = run("python", "-c", SNIPPET)
    assert "'flooded'" in snippet.stdout and "called off" in snippet.stdout, snippet.stderr
    assert "flooded" in run("spacy-metaphor", "annotate", "manual.txt").stdout
    assert run("spacy-metaphor", "annotate", "manual.txt", "-o", "report.html").returncode == 0
    cases = REPOSITORY / "tests/analysis/cases"
    light = [cases / name for name in ("indented.md", "sdh.srt", "news-export.docx", "fiscal.csv")]
    assert run("spacy-metaphor", "compare", *light, "-o", "light.csv").returncode == 0
    for extra, *command in [
        ("[train]", "train", "manual.txt", "-o", "result"),
        ("[studies]", "annotate", "manual.txt", cases / "plain.pdf", "-o", "result.csv"),
        ("[studies]", "compare", "manual.txt", "-o", "result.csv", "--figure", "result.svg"),
    ]:
        refusal = run("spacy-metaphor", *command).stderr
        assert extra in refusal and "Traceback" not in refusal
        assert not list(tmp_path.glob("result*"))
    # ONNX Runtime's telemetry passes by Python's sockets, but keeps a device id here.
    assert not list(home.iterdir())
