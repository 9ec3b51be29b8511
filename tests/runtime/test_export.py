import zlib

import numpy as np
import onnx
import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_metaphor.components import gold
from spacy_metaphor.errors import InputError
from spacy_metaphor.pipelines import exported_pipeline, save_exported
from spacy_metaphor.runtime.bundle import shipped_bundle
from spacy_metaphor.runtime.encoder import encoding_pass
from spacy_metaphor.schema import MEANINGS
from spacy_metaphor.training.export import export_student

TEXT = "Rumours swept the town, but she brushed them off."


def linear_rows(bundle, gpu=False):
    with encoding_pass(bundle, [spacy.blank("en")(TEXT)], threads=1, gpu=gpu) as encoded:
        return encoded.wait().rows


def encoder_shapes(bundle):
    tensors = onnx.load_from_string(bundle.parts["encoder.onnx"]).graph.initializer
    return {tensor.name: tensor.dims for tensor in tensors}


@pytest.fixture(scope="module")
def student(tiny_encoder):
    """Pruned to half its heads and a quarter of its neurons, and calibrated."""
    fix_random_seed(0)
    nlp = spacy.blank("en")
    model = {"@architectures": "spacy_metaphor.Student.v1", "name": str(tiny_encoder)}
    model |= {"keep_heads": 0.5, "keep_neurons": 0.25, "total_steps": 40, "dropout": 0.0}
    nlp.add_pipe("tok2vec", config={"model": model})
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 11}
    for factory, task in [("mwe_tagger", "mwe"), ("metaphor_detector", "metaphor")]:
        model = {"@architectures": "spacy_metaphor.Columns.v1", "task": task, "tok2vec": listener}
        nlp.add_pipe(factory, config={"model": model})
    reference = nlp.make_doc(TEXT)
    gold.set_metaphors(reference, {token.i: token.i in (1, 7) for token in reference})
    gold.set_mwes(reference, [([7, 9], "VPC.full")])
    examples = [Example(nlp.make_doc(TEXT), reference)]
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.005))
    for _ in range(40):
        nlp.update(examples, sgd=False)
        nlp.get_pipe("tok2vec").finish_update(optimizer)
    nlp.get_pipe("metaphor_detector").cfg.update(scale=0.3, shift=-0.5, threshold=0.35)
    return nlp


@pytest.fixture(scope="module")
def exported(student):
    return export_student(student, name="tiny", sample=[student.make_doc(TEXT)])


def test_the_export_scores_as_the_calibrated_student_does(student, exported, tmp_path):
    save_exported(exported, tmp_path / "pipeline")
    fast = spacy.load(tmp_path / "pipeline")
    expected = [token._.metaphor_score for token in student(TEXT)]
    assert [token._.metaphor_score for token in fast(TEXT)] == pytest.approx(expected, abs=0.01)
    assert [token.text for token in fast(TEXT)._.metaphors] == ["swept", "brushed"]
    assert [mwe.text for mwe in fast(TEXT)._.mwes] == ["brushed off"]
    detector = fast.get_pipe("metaphor_detector")
    assert detector.threshold == 0.35 and detector.version.startswith("tiny-")


def test_pruned_units_are_left_out(exported):
    shapes = encoder_shapes(exported)
    neurons = sum(dims[0] for name, dims in shapes.items() if "intermediate.dense.bias" in name)
    heads = sum(dims[0] // 24 for name, dims in shapes.items() if "qkv.bias" in name)
    # A layer that lost them all keeps one that does nothing.
    assert neurons in (32, 33) and heads in (4, 5)


@pytest.mark.parametrize("source", ["tiny", "bundled"])
def test_an_export_comes_back_to_torch(exported, source):
    bundle = exported if source == "tiny" else shipped_bundle()
    quantised, restored = linear_rows(bundle), linear_rows(bundle, gpu=True)
    assert np.abs(quantised - restored).mean() < 0.05 * np.abs(restored).mean()


def test_only_a_student_can_be_exported(nlp):
    with pytest.raises(InputError, match=r"student\.cfg"):
        export_student(nlp, name="no")


def test_the_shipped_bundle_is_valid_and_fits_its_wheel():
    parts = shipped_bundle().parts
    for name in ("encoder", "misnet", "gcn", "meanings"):
        onnx.checker.check_model(parts[f"{name}.onnx"])
    assert sum(len(zlib.compress(data, 1)) for data in parts.values()) <= 38_000_000


def student_from(start, outputs, language="en", **settings):
    nlp = spacy.blank(language)
    model = {"@architectures": "spacy_metaphor.Student.v1", "name": str(start), "outputs": outputs}
    nlp.add_pipe("tok2vec", config={"model": model | settings})
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 0}
    model = {"@architectures": "spacy_metaphor.Columns.v1", "task": "metaphor", "tok2vec": listener}
    nlp.add_pipe("metaphor_detector", config={"model": model})
    reference = nlp.make_doc(TEXT)
    gold.set_metaphors(reference, {0: False, 1: True})
    examples = [Example(nlp.make_doc(TEXT), reference)]
    nlp.initialize(lambda: examples)
    return nlp, examples


def test_restoring_matches_outputs_by_name_and_export_drops_a_corpus_s_own(exported, tmp_path):
    save_exported(exported, tmp_path / "old.zip")
    nlp, _ = student_from(tmp_path / "old.zip", ["metaphor", "mwe", "strict", "phrase", "novelty"])
    old, new = exported, export_student(nlp, name="new")
    assert list(new.schema.columns) == ["metaphor", "mwe", "phrase", "novelty"]
    before, after = map(linear_rows, (old, new))
    for name, source in [("mwe", "mwe"), ("novelty", "novelty"), ("phrase", "metaphor")]:
        expected = old.schema.take(before, source)
        np.testing.assert_allclose(new.schema.take(after, name), expected, atol=0.05)
    assert [len(doc) for doc in nlp.pipe(["", TEXT])] == [0, 11]


def test_a_saved_student_is_continued_from_its_float_weights(student, tmp_path):
    student.to_disk(tmp_path)
    nlp, _ = student_from(tmp_path, ["metaphor", "novelty", "mwe"])
    np.testing.assert_allclose(nlp(TEXT).tensor, student(TEXT).tensor, atol=1e-5)


def test_a_pruned_model_can_be_pruned_again(exported, tmp_path):
    save_exported(exported, tmp_path / "old.zip")
    plan = {"keep_neurons": 0.5, "total_steps": 10}
    nlp, examples = student_from(tmp_path / "old.zip", ["metaphor"], **plan)
    optimizer = Adam(0.001)
    for _ in range(10):
        nlp.update(examples, sgd=False)
        nlp.get_pipe("tok2vec").finish_update(optimizer)
    shapes = encoder_shapes(export_student(nlp, name="less")).items()
    assert sum(dims[0] for name, dims in shapes if "intermediate.dense.bias" in name) in (16, 17)


def test_pruning_with_no_total_steps_is_refused(tiny_encoder):
    nlp, examples = student_from(tiny_encoder, ["metaphor"], keep_neurons=0.5)
    with pytest.raises(ValueError, match="need the student's total_steps"):
        nlp.update(examples, sgd=Adam(0.001))


def test_meanings_come_back_to_torch_and_go_out_again(nlp):
    student, _ = student_from("bundled", list(shipped_bundle().schema.columns))
    again = exported_pipeline(export_student(student, name="again"))
    text = "Inflation devoured our savings, and the minister is drowning in paperwork."
    found = [
        [
            (p.text, p._.metaphor_domain, str(p._.metaphor_target), p._.metaphor_target_domain)
            for p in each(text)._.metaphor_phrases
        ]
        for each in (nlp, student, again)
    ]
    assert len(found[0]) == 2 and found[0] == found[1] == found[2]


def test_meanings_come_together_and_with_phrases(tiny_encoder):
    with pytest.raises(ValueError, match="For meanings"):
        student_from(tiny_encoder, ["metaphor", *MEANINGS])


def test_a_german_model_borrows_nothing_from_english(tiny_encoder, tmp_path):
    nlp, _ = student_from(tiny_encoder, ["metaphor", "novelty", "mwe"], language="de")
    bundle = export_student(nlp, name="deutsch")
    save_exported(bundle, tmp_path)
    settings = {"threshold": 0.0, "content_words_only": True}
    german = spacy.load(tmp_path, config={"components": {"metaphor_detector": settings}})
    before, after = ([t._.metaphor_score for t in each("Preise steigen")] for each in (nlp, german))
    assert german.lang == "de" and after == pytest.approx(before, abs=0.005)

    # In English, "Kinder" has the lemma "kind", "Gift" a domain, and "these" is no noun.
    doc = german("Die These ist Gift für Kinder")
    assert not bundle.lists.texts
    assert [token.text for token in doc._.metaphors] == ["These", "Gift", "Kinder"]
    assert {token._.metaphor_domain for token in doc} == {""} and doc[5]._.lemma != "kind"
