import numpy as np
import pytest
import spacy
import torch
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_metaphor.errors import InputError
from spacy_metaphor.models.misnet import MisNetHead
from spacy_metaphor.models.misnet_inputs import GLOBAL, LOCAL, POS, TARGET, RightInput
from spacy_metaphor.models.settings import MisNetSettings

from .corpus import make_examples, references, scores

TEXT = "Today, rumours flooded the town. We left."
FLOODED = 3
USAGE = "The river flooded the barn."


@pytest.fixture
def misnet(corpus, tiny_encoder):
    def build(**settings):
        fix_random_seed(0)
        model = {
            "@architectures": "spacy_metaphor.MisNet.v1",
            "name": str(tiny_encoder),
            "lexicon": str(corpus / "lexicon.jsonl"),
        }
        nlp = spacy.blank("en")
        detector = nlp.add_pipe("metaphor_detector", config={"model": model | settings})
        nlp.initialize(lambda: make_examples(nlp))
        return detector, detector.model.shims[0].module

    return build


def batch_for(network, doc, *targets):
    mask = np.isin(np.arange(len(doc)), targets)
    (batch,) = network.inputs.batches([doc], [mask], is_train=False)
    return batch


def spell(network, *parts):
    """Piece ids and features for (words, feature) pairs."""
    tokenizer = network.transformer.tokenizer
    special = {"[CLS]": [tokenizer.start_id], "[SEP]": [tokenizer.end_id]}
    pairs = [
        (piece, feature)
        for words, feature in parts
        for word in words.split()
        for piece in special.get(word) or tokenizer.pieces(word)
    ]
    return [list(column) for column in zip(*pairs, strict=True)]


def read(network, ids, features):
    """Equations 3 and 4 by Hugging Face's own forward pass, on one sequence."""
    bert = network.transformer.network
    embedded = bert.get_input_embeddings()(torch.tensor(ids))
    embedded = embedded + network.features(torch.tensor(features))
    return bert(inputs_embeds=embedded[None]).last_hidden_state[0]


LEFT = [
    ("[CLS] Today ,", GLOBAL),
    ("rumours", LOCAL),
    ("flooded", TARGET),
    ("the town", LOCAL),
    (". [SEP]", GLOBAL),
]
RIGHT = [
    ("[CLS]", GLOBAL),
    ("flooded", TARGET),
    ("[SEP]", GLOBAL),
    ("verb", POS),
    ("[SEP]", GLOBAL),
    ("The river flooded the barn .", LOCAL),
    ("[SEP]", GLOBAL),
]


def test_head_by_hand():
    head = MisNetHead(1, MisNetSettings()).eval()
    head.load_state_dict(
        {
            "mip.weight": torch.tensor([[1.0, 2.0, 3.0, 4.0]]),
            "mip.bias": torch.tensor([0.5]),
            "spv.weight": torch.tensor([[-1.0, 1.0, 2.0, 0.5]]),
            "spv.bias": torch.tensor([1.0]),
            "output.weight": torch.tensor([[2.0, -1.0, 3.0]]),
            "output.bias": torch.tensor([0.25]),
        }
    )
    h_t, h_c, h_b, h_pos = torch.tensor([2.0, -1.0, 5.0, 0.5]).view(4, 1, 1)
    # Equation 7: [2; 5; 3; 10] gives 2 + 10 + 9 + 40 + 0.5 = 61.5.
    # Equation 8: [-1; 2; 3; -2] gives 1 + 2 + 6 - 1 + 1 = 9.
    assert head(h_t, h_c, h_b, h_pos).tolist() == [[2 * 61.5, -9.0, 3 * 0.5, 0.25]]


def test_published_model_follows_equations_1_to_9(misnet, english):
    detector, network = misnet()
    (left_ids, left_features), right = spell(network, *LEFT), spell(network, *RIGHT)
    h_left, h_right = read(network, left_ids, left_features), read(network, *right)
    h_t, h_c = h_left[np.equal(left_features, TARGET)].mean(0), h_left.mean(0)
    h_b, h_pos = (h_right[np.equal(right[1], feature)].mean(0) for feature in (TARGET, POS))
    h_mip = network.head.mip(torch.cat([h_t, h_b, (h_t - h_b).abs(), h_t * h_b]))
    h_spv = network.head.spv(torch.cat([h_c, h_t, (h_c - h_t).abs(), h_c * h_t]))
    expected = network.head.output(torch.cat([h_mip, h_spv, h_pos])).sigmoid().item()
    assert scores(detector(english(TEXT)))[FLOODED] == pytest.approx(expected, abs=1e-5)


def test_single_pass_reads_the_window_with_no_features(misnet, english):
    detector, network = misnet(window=160)
    parts = [("[CLS]", 0), ("Today , rumours", 1), ("flooded", 2), ("the town .", 1)]
    ids, places = spell(network, *parts, ("We left . [SEP]", 0))
    h_left, right = read(network, ids, [GLOBAL] * len(ids)), spell(network, *RIGHT)
    h_t, h_c = h_left[np.equal(places, 2)].mean(0), h_left[np.greater(places, 0)].mean(0)
    h_right = read(network, *right)
    h_b, h_pos = (h_right[np.equal(right[1], feature)].mean(0) for feature in (TARGET, POS))
    expected = network.head(h_t[None], h_c[None], h_b[None], h_pos[None]).sum().sigmoid().item()
    assert scores(detector(english(TEXT)))[FLOODED] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("window", "left_passes"), [(None, 4), (160, 1)])
def test_passes_for_four_targets_of_two_kinds(misnet, english, window, left_passes):
    doc = english("The cat saw the dog. The cat saw the hen.")
    batch = batch_for(misnet(window=window)[1], doc, 1, 2, 7, 8)
    assert len(batch.left.encoding.windows) == left_passes
    assert batch.entries == [RightInput("cat", "NOUN", ""), RightInput("saw", "VERB", "")]


@pytest.mark.parametrize(
    ("settings", "parts"),
    [({"pos": False}, RIGHT[:3] + RIGHT[5:]), ({"basic_usage": False}, RIGHT[:5])],
)
def test_ablations_of_the_right_input(misnet, english, settings, parts):
    _, network = misnet(**settings)
    side = network.inputs.right_side(batch_for(network, english(TEXT), FLOODED).entries)
    assert [side.encoding.windows[0].tolist(), side.features.tolist()] == spell(network, *parts)


@pytest.mark.parametrize(("column", "switch"), list(enumerate(["mip", "spv", "pos"])))
def test_an_ablated_term_is_zero(column, switch):
    terms = MisNetHead(4, MisNetSettings(**{switch: False}))(*torch.ones(4, 1, 4))[0]
    assert (terms == 0).tolist() == [i == column for i in range(4)]


@pytest.mark.parametrize(
    ("readout", "blocks"), [(["u;v"], 2), (["|u-v|"], 1), (["u*v"], 1), (["u;v", "u*v"], 3)]
)
def test_readouts(misnet, english, readout, blocks):
    detector, network = misnet(readout=readout)
    assert network.head.mip.in_features == network.head.spv.in_features == 32 * blocks
    found = [scores(detector(english(TEXT)))[FLOODED]]
    for block in network.head.mip.weight.data.split(32, dim=1):
        block.zero_()
        found.append(scores(detector(english(TEXT)))[FLOODED])
    assert len(set(found)) == blocks + 1


@pytest.mark.parametrize("used", [True, False])
def test_feature_embeddings_switch(misnet, english, used):
    detector, network = misnet(feature_embeddings=used)
    before = scores(detector(english(TEXT)))
    network.features.weight.data *= 5
    assert (scores(detector(english(TEXT))) != before) == used


@pytest.mark.parametrize("window", [None, 160])
def test_a_sentence_is_not_its_own_basic_usage(misnet, english, window):
    _, network = misnet(window=window)
    doc = english("It was May. A river flooded the barn! Fear flooded him.")
    usages = [entry.usage for entry in batch_for(network, doc, 6, 11).entries]
    assert usages == ["Rain flooded our cellar", USAGE]


def test_cached_right_side_follows_the_weights(misnet, english):
    detector, network = misnet(window=160)
    examples = [Example(english(doc.text), doc) for doc in references(english.vocab)]
    detector.update(examples)
    detector(english(TEXT))  # As an annotating component would, between gradient and step.
    detector.finish_update(Adam(0.01))
    cached = scores(detector(english(TEXT)))
    network.cache.clear()
    assert scores(detector(english(TEXT))) == pytest.approx(cached, abs=1e-6)


@pytest.mark.parametrize("window", [None, 160])
def test_a_sentence_longer_than_any_window(misnet, english, window):
    detector, _ = misnet(window=window)
    one, other = (
        scores(detector(english("quizzical jackdaws " * 25 + last))) for last in ("sing", "talk")
    )
    # Unread words would share one score, and could not move a neighbour's.
    assert len(set(one[-10:])) == 10 and one[-2] != other[-2]


def test_says_what_to_add(misnet, english):
    detector, _ = misnet()
    with pytest.raises(InputError, match=r"parts of speech.*tagger"):
        detector(english.make_doc(TEXT))
    with pytest.raises(InputError, match="lemmatizer"):
        detector(english(TEXT, disable=["lemmatizer"]))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"lexicon": None}, "needs a `lexicon`"),
        ({"lexicon": "nowhere.jsonl"}, "spacy-metaphor lexicon --output nowhere.jsonl"),
        ({"mip": False, "spv": False}, "mip or spv"),
        ({"readout": []}, "readout"),
    ],
)
def test_bad_settings(misnet, settings, message):
    with pytest.raises(InputError, match=message):
        misnet(**settings)
