from typing import Annotated

import typer

from .app import app
from .text_options import Model


@app.command()
def explain(
    text: Annotated[str, typer.Argument(help="A sentence or a passage, in quotes.")],
    word: Annotated[
        str | None, typer.Option(help="Explain this word, whether or not it is flagged.")
    ] = None,
    model: Model = None,
) -> None:
    """Say why each metaphor in a text is one."""
    import spacy

    from .. import explanation
    from ..errors import InputError
    from ..pipelines import load_pipeline
    from ..words import word_mask
    from ..words.tokenizer import separate_words

    if model:
        nlp = load_pipeline(model)
    else:
        # A parse adds each word's subject and object.
        has_parser = spacy.util.is_package("en_core_web_sm")
        nlp = spacy.load("en_core_web_sm", exclude=["ner"]) if has_parser else spacy.blank("en")
        nlp.add_pipe("mwe_tagger")
        nlp.add_pipe("metaphor_detector")
    doc = separate_words(nlp)(text)
    if not word_mask(doc).any():
        raise InputError("The text has no words.")
    if doc[0]._.metaphor_score is None:
        raise InputError(f"The pipeline {model} has no metaphor_detector.")
    tokens = [token for token in doc if token.lower_ == word.lower()] if word else doc._.metaphors
    if word and not tokens:
        raise InputError(f'"{word}" is not a word of the text: {" | ".join(t.text for t in doc)}')
    explanations = [str(explanation.explain(token, nlp)) for token in tokens]
    print("\n\n".join(explanations) or "No metaphor found. --word explains any word's score.")
