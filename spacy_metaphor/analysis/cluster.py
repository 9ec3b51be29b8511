"""The same annotation on Ray Data, in shards.

Only this process touches files, so workers need no shared disk, and a shard that Ray computes
again after losing a worker is still written once.
"""

import io
import logging
import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..drafts import drafts_of, refuse_existing
from ..errors import InputError, require_extra
from ..reading.documents import Document
from ..reading.metadata import Metadata
from .filtering import Filters
from .records.saved import SavedCollection
from .result_files import plan_lines, plan_outputs, write_all, writers_of
from .settings import Settings
from .study import Inputs, Progress, Study, as_collection, refuse_inputs, with_metadata_columns
from .writing.base import Layout, Writer


class ShardWorker:
    """Loads the model once, then turns each shard of documents into its output files' bytes."""

    def __init__(
        self,
        settings: Settings,
        filters: Filters,
        metadata: Metadata | None,
        kinds: list[type[Writer]],
        layout: Layout,
    ) -> None:
        from .annotator import Annotator  # It imports spaCy.

        self.annotator, self.filters, self.metadata = Annotator(settings), filters, metadata
        runtime = self.annotator.provenance.onnxruntime  # A worker may have another.
        self.kinds = kinds
        self.layout = replace(layout, provenance=layout.provenance._replace(onnxruntime=runtime))

    def __call__(self, shard: dict[str, Any]) -> dict[str, Any]:
        documents = pickle.loads(shard["documents"])
        buffers = {kind: io.BytesIO() for kind in self.kinds}
        writers = [
            kind(io.TextIOWrapper(buffer, "utf-8", newline="", write_through=True), self.layout)
            for kind, buffer in buffers.items()
        ]
        records = self.annotator.records(documents, any(each.needs_docs for each in writers))
        write_all(with_metadata_columns(records, self.metadata), self.filters, writers)
        return {
            "number": shard["number"],
            "no_hits": self._why_no_hits(),
            "notes": "\n".join(self.filters.notes),
            "cuts": "\n".join(note for writer in writers for note in writer.notes),
            "characters": sum(len(document.text) for document in documents),
            **{kind.__name__: buffer.getvalue() for kind, buffer in buffers.items()},
        }

    def _why_no_hits(self) -> str:
        try:
            self.filters.require_hits()
        except InputError as error:
            return str(error)
        return ""


def annotate_on_ray(
    inputs: Inputs,
    output: str | Path | None,
    address: str,
    *,
    summary: str | Path | None = None,
    settings: Settings | None = None,
    rows: str | None = None,
    where: str | Sequence[str] = (),
    all_words: bool = False,
    overwrite: bool = False,
    progress: Progress | None = None,
    shard_characters: int = 1_000_000,
) -> list[str]:
    """As `annotate`, but `output` and `summary` become folders of numbered shards."""
    require_extra("ray", "ray")
    collection = as_collection(inputs)
    paths = plan_outputs(output, summary, rows, all_words)
    if output is None or paths[0].suffix.lower() == ".html":
        raise InputError("--ray writes shards, so it needs -o, with any extension but .html.")
    if isinstance(collection, SavedCollection):
        raise InputError("Saved findings need no scoring, so leave --ray out.")
    settings = replace(settings or Settings(), threads=1)  # Ray gives each worker one core.
    for path in paths:
        held = list(path.iterdir()) if path.is_dir() else [path]
        if path.is_dir() and not all(each.match(f"part-*{path.suffix}") for each in held):
            raise InputError(f"The folder {path} holds more than shards. Choose another name.")
        refuse_inputs(held, [*collection.files, *settings.files])
        refuse_existing(held, overwrite)
    for name in ("model", "idioms"):  # Workers have other working folders.
        if (file := getattr(settings, name)) and Path(file).exists():
            settings = replace(settings, **{name: Path(file).absolute()})  # type: ignore[arg-type]
    # A mistake in the settings is told plainly here, not by every worker.
    study = Study(collection, settings, where)
    layout = Layout(study.provenance, collection.columns, plan_lines(study, output, rows))

    with _connected(address) as ray, drafts_of(paths) as drafts:
        import pyarrow

        folders = dict(zip(writers_of(output, summary, layout, all_words), drafts, strict=True))
        for folder in folders.values():
            folder.mkdir()
        blocks = [
            ray.put(pyarrow.table({"number": [number], "documents": [pickle.dumps(documents)]}))
            for number, documents in enumerate(_shards(study.documents, shard_characters))
        ]
        cores = max(1, min(len(blocks), int(ray.cluster_resources().get("CPU", 1))))
        results = ray.data.from_arrow_refs(blocks).map(
            ShardWorker,
            fn_constructor_args=(
                settings,
                study.filters,
                collection.metadata,
                list(folders),
                layout,
            ),
            compute=ray.data.ActorPoolStrategy(
                min_size=1, initial_size=cores, max_size=len(blocks)
            ),
            num_cpus=1,
        )
        no_hits, notes, cuts = set(), [], set()
        for result in results.iter_rows():
            no_hits.add(result["no_hits"])
            notes.append(set(result["notes"].splitlines()))
            cuts.update(result["cuts"].splitlines())
            for kind, folder in folders.items():
                shard = folder / f"part-{result['number']:06d}{folder.suffix}"
                shard.write_bytes(result[kind.__name__])
            if progress:
                progress(result["characters"])
        if all(no_hits):
            raise InputError(min(no_hits))
    return sorted(set.intersection(*notes) | cuts)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    import ray
    import ray.data

    if address.startswith("ray://"):
        raise InputError("Ray Data can't run over ray://. Run on a cluster node with --ray auto.")
    with ExitStack() as stack:
        if not ray.is_initialized():
            try:
                stack.enter_context(ray.init(address, logging_level=logging.ERROR))
            except (ConnectionError, ValueError, ray.exceptions.RayError) as error:
                raise InputError(f"Cannot join a Ray cluster at {address}: {error}") from error
        ray.data.DataContext.get_current().enable_progress_bars = False
        try:
            yield ray
        except ray.exceptions.RayError as error:
            cause = str(error).strip().splitlines()[-1]
            raise InputError(f"The cluster could not finish: {cause}") from error


def _shards(documents: Iterable[Document], characters: int) -> Iterator[list[Document]]:
    shard: list[Document] = []
    size = 0
    for document in documents:
        shard.append(document)
        size += len(document.text)
        if size >= characters:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard
