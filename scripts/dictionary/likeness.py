"""Scores how well each of a word's senses fits the bare word: python -m scripts.dictionary.likeness

WordNet orders senses by a small, old corpus. A sentence encoder has read far more, so the gloss that it
places nearest to the word is often the everyday one. Its arithmetic differs a little between processors, so
the scores are committed and the build only reads them.
"""

import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from games.words.load import load_lexicon
from games.words.tables import NO_LEVEL
from scripts.dictionary.sources.wordnet import read_wordnet

SCORES = Path(__file__).with_suffix(".txt")
_MODEL = "Xenova/all-MiniLM-L6-v2"
_RAREST = 50
_BATCH = 64


def read_likeness() -> dict[tuple[str, str], list[int]]:
    """From a word and a part of speech to a score out of 100 for each sense, in WordNet's order."""
    rows = map(str.split, SCORES.read_text("ascii").splitlines())
    return {(word, part): list(map(int, scores)) for word, part, *scores in rows}


def _masked(word: str, definition: str) -> str:
    """A gloss that holds the word would seem to fit it for that reason alone."""
    return re.sub(rf"\b{word.removesuffix('e')}(e|e?s|{word[-1]}?(ed|ing))?\b", "something", definition)


def _unit_vectors(texts: Sequence[str]) -> dict[str, Any]:
    numpy, download = import_module("numpy"), import_module("huggingface_hub").hf_hub_download
    tokenizer = import_module("tokenizers").Tokenizer.from_file(download(_MODEL, "tokenizer.json"))
    tokenizer.enable_padding()
    runtime = import_module("onnxruntime")
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    model = runtime.InferenceSession(download(_MODEL, "onnx/model_quantized.onnx"), options)
    vectors: dict[str, Any] = {}
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        encoded = tokenizer.encode_batch(batch)
        ids = numpy.array([text.ids for text in encoded])
        mask = numpy.array([text.attention_mask for text in encoded])
        states = model.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        sums = (states * mask[:, :, None]).sum(axis=1)
        vectors.update(zip(batch, sums / numpy.linalg.norm(sums, axis=1, keepdims=True), strict=True))
    return vectors


def main() -> None:
    lexicon, wordnet = load_lexicon(), read_wordnet()
    entries = {
        (word, part): [_masked(word, sense.definition) for sense in wordnet.senses[part][word]]
        for word in lexicon.words()
        if lexicon.level(word) <= _RAREST or lexicon.level(word) == NO_LEVEL
        for part in wordnet.parts(word)
    }
    texts = {text for (word, _), definitions in entries.items() for text in (word, *definitions)}
    vectors = _unit_vectors(sorted(texts, key=lambda text: (len(text), text)))
    with SCORES.open("w", encoding="ascii", newline="\n") as file:
        for (word, part), definitions in entries.items():
            print(
                word, part, *(round(100 * vectors[word] @ vectors[text]) for text in definitions), file=file
            )


if __name__ == "__main__":
    main()
