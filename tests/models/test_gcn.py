import math
from dataclasses import replace

import numpy as np
import pytest
import spacy
import torch
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Adam, fix_random_seed

from spacy_metaphor.attributes.expressions import MWE, write_mwes
from spacy_metaphor.errors import InputError
from spacy_metaphor.features.graphs import build_graphs
from spacy_metaphor.models.gcn import AttentionGuidedGCN, GCNHead
from spacy_metaphor.models.settings import Branch, GCNSettings

from .corpus import make_examples, references, scores

SETTINGS = GCNSettings(Branch(2, 0.1), Branch(4, 0.3), 2, 0.8, 5, dropout=0.6, layer_dropout=0.2)
CNN = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "pretrained_vectors": None,
    "width": 16,
    "depth": 1,
    "embed_size": 100,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": False,
}


def parsed(copies=1):
    """ "Stop. They called it off", where "called off" is an MWE."""
    heads = [head + 6 * copy for copy in range(copies) for head in (0, 0, 3, 3, 3, 3)]
    deps = ["ROOT", "punct", "nsubj", "ROOT", "dobj", "prt"] * copies
    doc = Doc(
        Vocab(), ["Stop", ".", "They", "called", "it", "off"] * copies, heads=heads, deps=deps
    )
    write_mwes(doc, [MWE((doc[3], doc[5]), "VPC.full", 1.0)])
    return doc


def graphs_for(doc, wanted=None):
    mask = np.isin(np.arange(len(doc)), wanted or range(len(doc)))
    return list(build_graphs([doc], [mask], mwes=True))


def test_graphs_are_undirected_with_self_loops():
    (graphs,) = graphs_for(parsed(), [3])
    assert graphs.tokens.tolist() == [[2, 3, 4, 5]]
    assert graphs.targets.tolist() == [1]
    dependencies, mwes = graphs.adjacency[:, 0].tolist()
    assert dependencies == [[1, 1, 0, 0], [1, 1, 1, 1], [0, 1, 1, 0], [0, 1, 0, 1]]
    assert mwes == [[1, 0, 0, 0], [0, 1, 0, 1], [0, 0, 1, 0], [0, 1, 0, 1]]


def test_graphs_grow_linearly_even_with_no_sentence_end():
    endless = Doc(Vocab(), ["and"] * 3000, heads=[0] * 3000, deps=["ROOT"] + ["dep"] * 2999)
    write_mwes(endless, [])
    for doc, longest in ((parsed(500), 4), (endless, 256)):
        groups = graphs_for(doc)
        assert max(group.adjacency.shape[-1] for group in groups) == longest
        targets = np.concatenate([group.tokens.ravel()[group.targets] for group in groups])
        assert sorted(targets) == list(range(3000))


def test_one_convolution_by_hand():
    gcn = AttentionGuidedGCN(1, Branch(1, alpha=0.5), replace(SETTINGS, layers=1)).eval()
    values = {"query.weight": 1, "key.weight": math.log(3), "weights": 2, "biases": -1}
    for name, parameter in gcn.named_parameters():
        parameter.data.fill_((values | {"combine.weight": 1}).get(name, 0))
    x, linked = torch.tensor([[[0.0], [1.0]]]), torch.ones(1, 2, 2)
    found = gcn(x, linked, torch.zeros(1, 2, dtype=bool), torch.tensor([0, 1]))
    # Equation 2: H = [[1/2, 1/2], [1/4, 3/4]]. Equation 3: Ã = [[3/4, 3/4], [5/8, 7/8]].
    # Equation 1: relu(2 Ã x - 1) = [1/2, 3/4]. Then 0.8 x + 0.2 of that.
    assert found.flatten().tolist() == pytest.approx([0.1, 0.95])


def plain_branch(gcn, x, adjacency):
    """Equations 1 to 3 for one sentence, one head at a time."""
    outputs = []
    for i, (q, k) in enumerate(
        zip(gcn.query(x).chunk(gcn.heads, 1), gcn.key(x).chunk(gcn.heads, 1), strict=True)
    ):
        attention = (q @ k.T / math.sqrt(k.shape[1])).softmax(1)
        guided, state = gcn.alpha * attention + (1 - gcn.alpha) * torch.tensor(adjacency), x
        for weight, bias in zip(gcn.weights[:, i], gcn.biases[:, i], strict=True):
            state = 0.8 * state + 0.2 * (guided @ state @ weight + bias).relu()
        outputs.append(state)
    return gcn.combine(torch.cat(outputs, 1))


def test_padded_batch_follows_equations_1_to_4():
    fix_random_seed(0)
    head, vectors, doc = (
        GCNHead({"width": 8}, settings=SETTINGS).eval(),
        torch.randn(6, 8),
        parsed(),
    )
    expected = []
    for words in ([0, 1], [2, 3, 4, 5]):
        adjacency = graphs_for(doc, words)[0].adjacency[:, 0]
        pairs = zip(head.branches, adjacency, strict=True)
        both = torch.cat([plain_branch(gcn, vectors[words], links) for gcn, links in pairs], 1)
        expected.append(head.output(head.hidden(both)))
    torch.testing.assert_close(head(vectors, graphs_for(doc)), torch.cat(expected))


def test_tight_groups_give_the_same_logits_with_less_padding():
    head, vectors, doc = (
        GCNHead({"width": 8}, settings=SETTINGS).eval(),
        torch.randn(12, 8),
        parsed(2),
    )
    tight = list(build_graphs([doc], [np.ones(12, dtype=bool)], mwes=True, least_fill=0.75))
    assert [group.tokens.shape for group in tight] == [(2, 4), (2, 2)]
    torch.testing.assert_close(head(vectors, tight), head(vectors, graphs_for(doc)))


def gcn_over_cnn(**settings):
    nlp = spacy.blank("en")
    model = {"@architectures": "spacy_metaphor.GCN.v1", "tok2vec": CNN} | settings
    detector = nlp.add_pipe("metaphor_detector", config={"model": model})
    nlp.initialize(lambda: make_examples(nlp))
    return detector


@pytest.mark.parametrize("mwes", [True, False])
def test_only_the_mwe_branch_reads_mwes(mwes):
    detector, unlinked = gcn_over_cnn(mwes=mwes), parsed()
    write_mwes(unlinked, [])
    assert (scores(detector(parsed())) != scores(detector(unlinked))) == mwes


def test_gradient_reaches_the_tok2vec(english):
    detector = gcn_over_cnn(mwes=False)
    tok2vec, docs = detector.model.get_ref("tok2vec"), [parsed()]
    before = tok2vec.predict(docs)[0].copy()
    examples = [Example(english(doc.text), doc) for doc in references(english.vocab)]
    detector.update(examples, sgd=Adam(0.01, L2=0.0))
    assert not np.allclose(tok2vec.predict(docs)[0], before)


def test_says_what_to_add(english):
    detector = gcn_over_cnn()
    with pytest.raises(InputError, match=r"dependency parse.*parser"):
        detector(english.make_doc("They called it off."))
    with pytest.raises(InputError, match="needs an mwe_tagger"):
        detector(english("They called it off."))
    with pytest.raises(InputError, match="3 GCN heads don't divide"):
        gcn_over_cnn(mwe_heads=3)
