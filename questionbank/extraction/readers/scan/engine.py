"""RapidOCR's two models: one finds the lines of a page, and one reads a line of Latin letters, digits and signs."""

import threading
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import cv2
import numpy as np

READING_MODEL = "models/PP-OCRv6_rec_small.onnx"  # in its wheel
FINDING_SIDE = 1400  # a page is shrunk to this before its lines are looked for; more is slower and finds no more
STRIP_HEIGHT = 48  # what the reading model takes
NARROWEST_STRIP = 96
LONGEST_STRIP = 4000
FIRST_IDEOGRAPH = "\u2e80"
_USUAL_FORMS = {"º": "°", "∆": "Δ", "µ": "μ"}
THREADS = -1  # one for each core
_LOCK = threading.Lock()


class Letter(NamedTuple):
    text: str
    x: float  # about its middle
    score: float


@cache
def _finder() -> Any:
    from rapidocr import RapidOCR

    settings = {
        "Global.log_level": "critical",
        "Det.box_thresh": 0.3,  # a sloping line fills its box poorly: at the usual 0.5, whole lines of a photo are lost
        "Det.limit_side_len": 64,  # or a small rectangle would be enlarged
        "EngineConfig.onnxruntime.intra_op_num_threads": THREADS,
    }
    return RapidOCR(params=settings)._load_det_model()


@cache
def _reader() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = max(0, THREADS), 4
    # Between one line and the next its threads would spin, and take the cores from the site.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(files("rapidocr") / READING_MODEL), options, ["CPUExecutionProvider"])


def find_lines(grey: np.ndarray, shrink: float) -> list[np.ndarray]:
    """The four corners of each stretch of text, clockwise from its top left."""
    small = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    if min(small.shape) < 8:
        return []
    with _LOCK:
        boxes = _finder()(cv2.cvtColor(small, cv2.COLOR_GRAY2BGR)).boxes
    return [] if boxes is None else [np.array(box, dtype=float) / shrink for box in boxes]


@cache
def _alphabet() -> tuple[list[str], np.ndarray]:
    """The characters that an exam here may hold, and their places among the model's. The first is "none"."""
    every = ["", *_reader().get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    places = [place for place, text in enumerate(every) if _is_wanted(text)]
    return [every[place] for place in places], np.array(places)


def _is_wanted(text: str) -> bool:
    """The model also knows Chinese, and Latin letters with accents, for which a speck above a letter would pass."""
    has_accent = text.isalpha() and len(unicodedata.normalize("NFD", text)) > 1 and text not in "Åé"
    has_accent = has_accent or "\u0100" <= text < "\u0370" or text in ("†", "‡", "ª")
    is_wide_form = "\uff01" <= text <= "\uff5e"
    return (text < FIRST_IDEOGRAPH or is_wide_form) and not has_accent


def read_line(strip: np.ndarray) -> list[Letter]:
    """RapidOCR's own call pads every line to the longest of six, and gives neither a letter's place nor its score."""
    width = min(LONGEST_STRIP, max(8, round(strip.shape[1] * STRIP_HEIGHT / strip.shape[0])))
    scaled = cv2.resize(strip, (width, STRIP_HEIGHT), interpolation=cv2.INTER_AREA)
    padded = np.zeros((1, 3, STRIP_HEIGHT, max(width, NARROWEST_STRIP)), np.float32)
    padded[..., :width] = scaled / 127.5 - 1
    with _LOCK:
        alphabet, places = _alphabet()
        chances = _reader().run(None, {"x": padded})[0][0][:, places]
    step = padded.shape[-1] / len(chances) * strip.shape[1] / width
    letters: list[Letter] = []
    last = 0
    for index, best in enumerate(chances.argmax(axis=1)):
        score = float(chances[index, best])
        if best and best != last:
            text = alphabet[best]
            plain = unicodedata.normalize("NFKC", text) if text >= FIRST_IDEOGRAPH else text
            letters.append(Letter(_USUAL_FORMS.get(plain, plain), (index + 0.5) * step, score))
        elif best and score > letters[-1].score:
            letters[-1] = letters[-1]._replace(score=score)
        last = best
    return letters
