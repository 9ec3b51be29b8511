"""The Typer app that every command joins."""

import typer

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def describe() -> None:
    """Find metaphors in English text, and train and test the models that do."""
