"""Loads the local models by name or from a folder. Only this module imports the `support` extra's runtime."""

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import torch
import transformers

from parsers.errors import QuoteproofError
from quoteproof.support.local import Inference

_TOKENS = 512
_BATCH_TOKENS = 640
_KEPT = 20_000


class _CrossEncoder:
    def __init__(self, name: str) -> None:
        self._lock = threading.Lock()
        self._kept: dict[tuple[str, str], list[float]] = {}
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        place = str(folder) if (folder := Path(name).expanduser()).is_absolute() else name
        try:
            try:  # the hub is asked only for the first download
                self._load(place, local_files_only=True)
            except (OSError, ValueError):
                if folder.is_absolute():
                    raise
                self._load(place, local_files_only=False)
        except Exception as error:  # the hub's client, the tokenizer and the weights each have a family of their own
            raise QuoteproofError(
                f"The model {name} could not be loaded. Its first use needs a connection to Hugging Face; or, under "
                "[support], give the full path of a folder with its config.json, tokenizer.json and model.safetensors."
            ) from error

    def _load(self, place: str, *, local_files_only: bool) -> None:
        # Neither pickled weights nor a repository's own code, since either could run anything.
        common = {"local_files_only": local_files_only, "trust_remote_code": False}
        loader = transformers.AutoModelForSequenceClassification
        self._network = loader.from_pretrained(place, use_safetensors=True, dtype=torch.float32, **common).eval()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(place, **common)
        if len(self._tokenizer) < self._network.config.vocab_size / 2:
            raise ValueError("the tokenizer's file is missing")

    @property
    def labels(self) -> list[str]:
        return [label.lower() for _, label in sorted(self._network.config.id2label.items())]

    def logits(self, pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        """Scores pairs. Results are kept, so that checking an edited brief repeats little."""
        with self._lock, torch.inference_mode():
            if len(self._kept) > _KEPT:
                self._kept.clear()
            for batch in self._batches([pair for pair in dict.fromkeys(pairs) if pair not in self._kept]):
                columns = map(list, zip(*batch, strict=True))
                encoded = self._tokenizer(
                    *columns, padding=True, truncation=True, max_length=_TOKENS, return_tensors="pt"
                )
                self._kept.update(zip(batch, self._network(**encoded).logits.tolist(), strict=True))
            return [self._kept[pair] for pair in pairs]

    def _batches(self, pairs: list[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
        """Yields batches of like length, since a batch is padded to its longest member."""
        lengths = {
            pair: len(self._tokenizer(*pair, truncation=True, max_length=_TOKENS)["input_ids"]) for pair in pairs
        }
        waiting = sorted(pairs, key=lambda pair: -lengths[pair])
        while waiting:
            count = _BATCH_TOKENS // lengths[waiting[0]]
            batch, waiting = waiting[:count], waiting[count:]
            yield batch


class LocalModels:
    """Holds one model that ranks passages, and one that infers. Raises `QuoteproofError`."""

    def __init__(self, retrieval: str, entailment: str) -> None:
        self.name = entailment
        self._ranker, self._entailer = _CrossEncoder(retrieval), _CrossEncoder(entailment)
        if len(self._ranker.labels) != 1:
            raise QuoteproofError(f"The model {retrieval} does not rank passages; choose another retrieval_model.")
        if not {"entailment", "contradiction"} <= set(self._entailer.labels):
            raise QuoteproofError(
                f"The model {entailment} has no entailment and contradiction labels; choose another entailment_model."
            )

    def relevance(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        return [row[0] for row in self._ranker.logits(pairs)]

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        columns = [self._entailer.labels.index(label) for label in ("entailment", "contradiction")]
        rows = self._entailer.logits([(passage, statement) for statement, passage in pairs])
        return [Inference(*torch.tensor(row).softmax(-1)[columns].tolist()) for row in rows]


load = lru_cache(maxsize=1)(LocalModels)
