import re
import shutil
import subprocess
import sys
import zipfile
from statistics import mean

import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from spacy.training import Corpus

from spacy_metaphor.cli.export import ship
from spacy_metaphor.corpora.files import CHECKSUMS
from spacy_metaphor.corpora.silver import lazy_silver
from spacy_metaphor.errors import InputError
from spacy_metaphor.runtime.bundle import SHIPPED


def metrics(project, name):
    return srsly.read_json(project / f"metrics/trial/{name}.json")


def run_spacy(project, *arguments):
    command = [sys.executable, "-m", "spacy", *map(str, arguments)]
    run = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_assets_have_the_checksums_that_the_converters_expect(project):
    assets = srsly.read_yaml(project / "project.yml")["assets"]
    listed = {a["dest"].removeprefix("assets/"): a["checksum"] for a in assets if "checksum" in a}
    assert listed == CHECKSUMS
    assert all(a["url"].endswith(a["dest"].rpartition("/")[2]) for a in assets if "url" in a)


def test_every_command_is_described(project):
    for command in srsly.read_yaml(project / "project.yml")["commands"]:
        assert command["help"] and command["deps"] and command["outputs"]


def test_train_vua(project, run_workflow):
    run_workflow("train-vua")
    reports = metrics(project, "vua-misnet-single-pass")["metaphors"]
    assert {name: report["all"]["tokens"] for name, report in reports.items()} == {
        **{"vua18": 21, "vua18-sentences": 21, "vua-verb": 3, "vua-verb-sentences": 3},
        **{"mohx": 8, "trofi": 8},
    }
    model = spacy.load(project / "training/trial/vua-misnet-single-pass/model")
    detector = model.get_pipe("metaphor_detector")
    assert detector.runtime.head == "misnet"
    assert metrics(project, "vua-misnet-single-pass")["version"] == detector.version


def test_misnet_as_published_is_scored_in_torch(project, run_workflow):
    run_workflow("train-vua-torch", vua_config="misnet")
    assert metrics(project, "vua-misnet-torch")["metaphors"]["vua18"]["all"]["tokens"] == 21


def test_train_vua_verb(project, run_workflow):
    run_workflow("train-vua-verb")
    assert (
        metrics(project, "vua-verb-misnet-single-pass")["metaphors"]["vua-verb"]["all"]["tokens"]
        == 3
    )
    config = spacy.util.load_config(
        project / "training/trial/vua-verb-misnet-single-pass/model/config.cfg"
    )
    assert config.interpolate()["components"]["metaphor_detector"]["model"]["pos"] is False


@pytest.mark.parametrize(("corpus", "config"), [("mohx", "mwe-gcn"), ("trofi", "misnet")])
def test_crossval(project, run_workflow, corpus, config):
    run_workflow(f"crossval-{corpus}", crossval_config=config)
    summary = metrics(project, f"{corpus}-{config}/summary")
    assert [fold["fold"] for fold in summary["folds"]] == [0, 1, 2]
    scored = [fold["epochs"][-1] for fold in summary["folds"]]
    tests = (project / f"corpus/{corpus}/fold-{number}/test.spacy" for number in range(3))
    assert [each["tokens"] for each in scored] == [len(DocBin().from_disk(path)) for path in tests]
    assert summary["last_epoch"]["f"]["mean"] == pytest.approx(mean(each["f"] for each in scored))


def test_crossval_from_a_vua_model(project, run_workflow):
    run_workflow("train-vua")
    start = "training/trial/vua-misnet-single-pass/model-calibrated"
    run_workflow("crossval-mohx", crossval_config="misnet-single-pass", start_from=start)
    assert len(metrics(project, "mohx-misnet-single-pass/summary")["folds"]) == 3


def test_a_student_is_built_from_scratch(project, run_workflow):
    for workflow in ("train-teacher", "label", "distill"):
        run_workflow(workflow, streusle="")
    assert metrics(project, "mwe")["mwes"]["parseme"]["count"] == 5

    student = spacy.load(project / "training/trial/student/model")
    (build,) = lazy_silver(project / "training/trial/silver/passages-0.jsonl.xz", student.vocab)
    # The text's last sentence is one of the sample MOH-X's.
    assert build().text == "Rumours flooded the town. They called the fair off."
    calibrated = spacy.util.load_meta(project / "training/trial/student/model-calibrated/meta.json")
    accuracy = calibrated["performance"]["metaphor_accuracy"]
    assert student.meta["performance"]["metaphor_accuracy"] == accuracy
    results = metrics(project, "student")
    assert results["version"] == student.get_pipe("metaphor_detector").version
    assert results["mwes"]["parseme"]["count"] == 5


def test_a_bundle_is_built_and_only_a_whole_one_is_shipped(project, run_workflow):
    run_workflow("bundle", overrides=" --training.max_steps 1 --training.batcher.size 100")
    results = metrics(project, "misnet")
    assert results["version"].startswith("bundle-")
    assert metrics(project, "gcn")["version"] == f"{results['version']}, gcn"
    assert results["metaphors"]["jankowiak"]["all"]["tokens"] == 2
    phrases = results["phrases"]["film-reviews"]
    assert (phrases["tokens"], phrases["metaphors"]) == (20, 8)
    assert results["idioms"]["magpie"]["proposed"] == 1

    shipped = project / "spacy_metaphor/runtime/bundled"
    assert not shipped.exists()
    with pytest.raises(InputError, match="lacks misnet, gcn"):
        ship(str(project / "training/trial/bundle/encoder.zip"), shipped)
    run_workflow("ship")
    assert {path.name for path in shipped.iterdir()} == {path.name for path in SHIPPED.iterdir()}
    # To commands run in the project, that folder would hide the package's own.
    shutil.rmtree(shipped.parent)


def test_the_wheel_requires_this_plugin(project, run_workflow):
    run_workflow("train-vua")
    run_workflow("package")
    (wheel,) = project.glob("packages/*/dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        metadata = archive.read("en_metaphor_trial-0.0.0.dist-info/METADATA").decode()
    assert re.search(r"Requires-Dist: spacy.metaphor(?!\[)", metadata)
    (readme,) = (path.read_text() for path in project.glob("packages/*/README.md"))
    model = spacy.load(project / "training/trial/vua-misnet-single-pass/model")
    scores = model.evaluate(Corpus(project / "corpus/vua18/train.spacy")(model))
    assert f"| `SPANS_METAPHOR_F` | {100 * scores['spans_metaphor_f']:.2f} |" in readme
    assert "_LOSS" not in readme


def test_plain_spacy_evaluate_needs_no_code(project, run_workflow):
    run_workflow("train-vua")
    model = "training/trial/vua-misnet-single-pass/model"
    fold = "corpus/mohx/fold-0/test.spacy"
    printed = run_spacy(project, "evaluate", model, fold)
    figures = [line.split() for line in printed.splitlines() if line.startswith("SPAN ")]
    loaded = spacy.load(project / model)
    scores = loaded.evaluate(Corpus(project / fold)(loaded))
    assert figures == [
        ["SPAN", name.upper(), f"{100 * scores[f'spans_metaphor_{name}']:.2f}"] for name in "prf"
    ]
