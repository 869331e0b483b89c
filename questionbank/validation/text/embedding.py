"""The optional model of meaning. Nothing but `fetch_model` touches the network, and everything works without it."""

from __future__ import annotations

import logging
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from questionbank.base.errors import UnusableInput
from questionbank.content.script import language_of

if TYPE_CHECKING:
    import numpy as np

MODEL = "Xenova/all-MiniLM-L6-v2"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
MOST_TOKENS = 96
logger = logging.getLogger(__name__)


def model_folder() -> Path:
    return Path(os.environ.get("PARCHA_MODEL_DIR") or platformdirs.user_cache_path("parcha") / "all-MiniLM-L6-v2")


def model_is_present() -> bool:
    return all((model_folder() / name).is_file() for name in FILES)


def fetch_model() -> Path:
    """Downloads the model (about 23 MB) from Hugging Face, unless it is there already."""
    from huggingface_hub import hf_hub_download

    if load_encoder() is None:
        try:
            for name in FILES:
                hf_hub_download(MODEL, name, local_dir=model_folder(), force_download=True)
        except Exception as error:  # the client raises its own errors, its HTTP library's and the system's
            raise UnusableInput(f"{MODEL} could not be fetched: {error}. Parcha works without it.") from error
        _load.cache_clear()
    return model_folder()


def load_encoder() -> Encoder | None:
    return _load(model_folder()) if model_is_present() else None


@lru_cache(maxsize=1)
def _load(folder: Path) -> Encoder | None:
    try:
        return Encoder(folder)
    except Exception as error:  # neither library has an error class of its own to catch
        logger.warning("The model in %s cannot be loaded (%s). Fetch it again with `parcha model`.", folder, error)
        return None


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(str(folder / FILES[0]))
        tokenizer.truncation, tokenizer.padding = Truncation(max_length=MOST_TOKENS), None
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # leaves the other cores to the site
        self._session = onnxruntime.InferenceSession(str(folder / FILES[1]), options, ["CPUExecutionProvider"])
        self.vector = lru_cache(maxsize=8192)(self._vector)

    def _vector(self, text: str) -> np.ndarray:
        """One text at a time: in a quantised model, a text's vector depends on the others in its batch."""
        import numpy as np

        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        import numpy as np

        return np.stack([self.vector(text) for text in texts])

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two English texts. The model knows no other language, and rates them 0."""
        english = language_of(first) == language_of(second) == "en"
        return float(self.vector(first) @ self.vector(second)) if english else 0.0
