import pytest
import spacy

from spacy_metaphor.errors import InputError
from spacy_metaphor.evaluation.robustness import group_scores, window_flips
from spacy_metaphor.pipelines import bundle_of, load_pipeline, save_exported


def test_a_folder_and_a_file_both_load_with_the_threads_asked_for(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    save_exported(bundle_of(nlp), tmp_path / "model.zip")
    for name in (tmp_path, tmp_path / "model.zip"):
        detector = load_pipeline(name, threads=1).get_pipe("metaphor_detector")
        assert detector.runtime.threads == 1
        assert detector.version == nlp.get_pipe("metaphor_detector").version


@pytest.mark.parametrize("file", ["config.cfg", "meta.json", "metaphor_detector/bundle.txt"])
def test_a_damaged_pipeline_gets_a_plain_message(nlp, tmp_path, file):
    nlp.to_disk(tmp_path)
    (tmp_path / file).write_text("nonsense")
    with pytest.raises(InputError, match=r"can't be loaded|damaged"):
        load_pipeline(tmp_path)


def test_robustness_needs_a_detector_and_words(nlp):
    with pytest.raises(InputError, match="no metaphor_detector"):
        group_scores(spacy.blank("en"))
    with pytest.raises(InputError, match="no words"):
        window_flips(nlp, [" "])
