from typing import Annotated, Any

import typer

from .app import app
from .text_options import Architecture, Model


@app.command()
def explain(
    text: Annotated[str, typer.Argument(help="A sentence or a passage, in quotes.")],
    word: Annotated[
        str | None, typer.Option(help="Explain this word, whether or not it is flagged.")
    ] = None,
    model: Model = None,
    architecture: Architecture = None,
) -> None:
    """Say why each figure and flagged word of a text was found."""
    import spacy

    from .. import explanation
    from ..attributes.figures import get_figures
    from ..attributes.metaphors import has_phrases
    from ..errors import InputError
    from ..pipelines import find_detector, load_pipeline
    from ..words.masks import word_mask
    from ..words.tokenizer import separate_words

    if model or architecture:
        nlp = load_pipeline(model, architecture=architecture)
        find_detector(nlp, f"The pipeline {model}")
    else:
        # A parse adds each word's subject and object.
        has_parser = spacy.util.is_package("en_core_web_sm")
        nlp = spacy.load("en_core_web_sm", exclude=["ner"]) if has_parser else spacy.blank("en")
        nlp.add_pipe("mwe_tagger")
        nlp.add_pipe("metaphor_detector")
    doc = separate_words(nlp)(text)
    if not word_mask(doc).any():
        raise InputError("The text has no words.")
    if word:
        asked: list[Any] = [token for token in doc if token.lower_ == word.lower()]
        if not asked:
            words = " | ".join(token.text for token in doc)
            raise InputError(f'"{word}" is not a word of the text: {words}')
    else:
        figures = get_figures(doc) if has_phrases(doc) else []
        inside = {token.i for figure in figures for token in figure}
        asked = [*figures, *(token for token in doc._.metaphors if token.i not in inside)]
    explanations = [str(explanation.explain(each, nlp)) for each in asked]
    print("\n\n".join(explanations) or "No metaphor found. --word explains any word's score.")
