from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser as HTMLParser

from spacy_metaphor import explain, render, to_dict
from spacy_metaphor.attributes.metaphors import Meaning, Phrase, write_phrases
from spacy_metaphor.errors import InputError
from spacy_metaphor.figures import join_figures


@pytest.fixture
def rumour(scripted):
    idioms = "spread like wildfire spilled the beans"
    nlp = scripted(metaphor="soared spread wildfire", idiom=idioms)
    doc = nlp("Prices soared. Talk quickly spread like wildfire, so he spilled the beans.")
    phrases = [
        Phrase(1, 2, "METAPHOR", 0.7, "HEIGHT", Meaning(0, "MONEY", 1.5, 1, 1, 1)),
        Phrase(4, 6, "METAPHOR", 0.6, "", Meaning(3, "", 1.0, 1, 1, 1)),
        Phrase(6, 8, "SIMILE", 1.0, "FIRE", Meaning(3, "COMMUNICATION", 2.5, 1, 1, 1)),
    ]
    write_phrases(doc, phrases)
    return doc


def test_each_expression_is_one_figure_with_all_that_is_known(rumour, carry):
    soared, spread, spilled = figures = carry(rumour)._.figures
    assert [(span.text, span.label_, span._.metaphor_domain) for span in figures] == [
        ("soared", "METAPHOR", "HEIGHT"),
        ("quickly spread like wildfire", "IDIOM", "FIRE"),
        ("spilled the beans", "IDIOM", ""),
    ]
    assert (soared._.idiom, soared._.metaphor_score) == (None, 0.7)
    assert (spread._.metaphor_target.text, spread._.metaphor_vividness) == ("Talk", 2.5)
    assert (spread._.idiom.form, spread._.metaphor_score) == ("spread like wildfire", 1.0)
    assert spilled._.metaphor_score == spilled._.idiom.score and spilled._.idiom.meaning
    assert spilled._.metaphor_target is None


def test_a_span_has_the_figures_inside_it(rumour):
    assert rumour[3:]._.figures == rumour._.figures[1:]
    assert rumour[2:2]._.figures == [] and rumour[11:14]._.idiom is None


def test_either_pipe_alone_gives_figures(rich_pipeline, rich):
    for name, labels in [("mwe_tagger", ["METAPHOR", "SIMILE"]), ("metaphor_detector", ["IDIOM"])]:
        assert [
            span.label_ for span in rich_pipeline(rich.text, disable=[name])._.figures
        ] == labels


def test_an_idiom_is_explained_without_the_detector(rich_pipeline, rich):
    (figure,) = rich_pipeline(rich.text, disable=["metaphor_detector"])._.figures
    said = str(explain(figure))
    assert figure._.idiom.form in said and "The model's evidence" not in said


def test_idioms_merged_into_one_token_are_one_figure(rumour):
    with rumour.retokenize() as retokenizer:
        retokenizer.merge(rumour[3:14])
    assert [(span.start, span._.metaphor_domain) for span in rumour._.figures] == [
        (1, "HEIGHT"),
        (3, "FIRE"),
    ]


def test_a_doc_that_was_split_but_never_parsed_is_explained(rumour):
    token = rumour[4]
    with rumour.retokenize() as retokenizer:
        retokenizer.split(token, ["quick", "ly"], heads=[(token, 1), (token, 1)])
    assert not any(explain(token).subject for token in rumour)


def test_what_is_no_doc_is_refused_by_name(rumour):
    with pytest.raises(InputError, match="not a Span"):
        to_dict(rumour[:2])
    with pytest.raises(InputError, match="not a list"):
        render([rumour])


ranges = st.sets(st.integers(0, 30)).map(lambda cuts: list(pairwise(sorted(cuts)))[::2])


@given(ranges, ranges)
def test_figures_are_apart_in_order_and_lose_no_idiom(phrases, idioms):
    figures = join_figures([(*each, 0.5) for each in phrases], idioms)
    assert all(one.end <= other.start for one, other in pairwise(figures))
    assert [figure.idiom for figure in figures if figure.idiom is not None] == [*range(len(idioms))]
    for start, end in phrases:
        assert any(figure.start < end and start < figure.end for figure in figures)


def test_render_marks_each_figure_and_leaves_the_doc_alone(rumour):
    before = rumour.to_bytes()
    marks = HTMLParser(render(rumour, page=True)).css("mark")
    assert [" ".join(mark.text().split()) for mark in marks] == [
        "soared METAPHOR · HEIGHT",
        "quickly spread like wildfire IDIOM · FIRE",
        "spilled the beans IDIOM",
    ]
    assert marks[0].attributes["style"] != marks[1].attributes["style"]
    assert marks[1].attributes["style"] == marks[2].attributes["style"]
    assert rumour.to_bytes() == before
    assert HTMLParser(render(rumour[9:])).css_first("mark").text().split()[0] == "spilled"


def test_rendered_text_stays_text(rich_pipeline):
    doc = rich_pipeline("<b>He</b> planted <i> & left")
    write_phrases(doc, [Phrase(0, 1, "METAPHOR", 1.0, "<u>")])
    page = HTMLParser(render(doc))
    assert not page.css("b, i, u") and "planted <i> & left" in page.text()
