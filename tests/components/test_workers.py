import gc
import pickle
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

WORDS = ["prices", "soared", "the", "cat", "gave", "up", "hope", ".", "\n\n", "devoured", "books"]
texts = st.lists(st.lists(st.sampled_from(WORDS), max_size=250).map(" ".join), max_size=4)

WORKERS = """
import multiprocessing, sys
import spacy, torch

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    torch.set_num_threads(2)
    nlp = spacy.load(sys.argv[2])
    texts = [sys.argv[3] * count for count in (1, 40, 2, 60)]
    expected = list(nlp.pipe(texts))
    for one, other in zip(expected, nlp.pipe(texts, n_process=2, batch_size=1), strict=True):
        assert [m.text for m in one._.mwes] == [m.text for m in other._.mwes]
        assert all(abs(a._.metaphor_score - b._.metaphor_score) < 1e-5 for a, b in zip(one, other))
"""


def scores(docs):
    return [[(t._.metaphor_score, t._.metaphor_novelty) for t in doc] for doc in docs]


@given(texts, st.integers(1, 3), st.integers(1, 3))
def test_batching_and_threads_never_change_a_bundled_score(nlp, texts, batch_size, threads):
    detector = nlp.create_pipe("metaphor_detector", config={"threads": threads})
    batched = detector.pipe(map(nlp.make_doc, texts), batch_size=batch_size)
    assert scores(batched) == scores(map(nlp, texts))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_agree_with_a_parent_that_has_already_scored(pipeline, sentence, tmp_path, method):
    pipeline.to_disk(tmp_path / "pipeline")
    (tmp_path / "workers.py").write_text(WORKERS)
    command = [sys.executable, "workers.py", method, "pipeline", f"{sentence} "]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=180)
    assert result.returncode == 0, result.stderr


def test_pickling(pipeline, sentence, doc, findings):
    assert findings(pickle.loads(pickle.dumps(pipeline))(sentence)) == findings(doc)


def test_threads_can_share_a_pipeline(pipeline, sentence, findings):
    texts = [f"{sentence} " * (count % 20) for count in range(40)]
    with ThreadPoolExecutor(4) as pool:
        found = list(map(findings, pool.map(pipeline, texts)))
    assert found == [findings(pipeline(text)) for text in texts]


def test_memory_zones_leave_no_strings_behind(pipeline, sentence, findings):
    results = []
    for _ in range(2):
        size = len(pipeline.vocab.strings)
        with pipeline.memory_zone():
            results.append(findings(pipeline(f"{sentence} Zorbling quaggas frumple.")))
        assert len(pipeline.vocab.strings) == size
    assert results[0] == results[1]


def test_a_stream_keeps_no_doc_alive(pipeline, sentence):
    references = [weakref.ref(doc) for doc in pipeline.pipe([sentence] * 9, batch_size=2)]
    gc.collect()
    assert not any(reference() is not None for reference in references)


def test_workers_bring_back_phrases_and_idioms(rich_pipeline, rich, findings):
    docs = rich_pipeline.pipe([rich.text] * 2, n_process=2, batch_size=1)
    assert list(map(findings, docs)) == [findings(rich)] * 2
