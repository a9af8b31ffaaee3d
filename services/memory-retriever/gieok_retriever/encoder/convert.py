"""Maps an XLM-RoBERTa checkpoint onto CTranslate2's encoder, whose own converter needs torch."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs  # type: ignore[import-untyped]
from ctranslate2.specs import common_spec  # type: ignore[import-untyped]
from safetensors import deserialize

from gieok_retriever.arrays import Floats
from gieok_retriever.encoder import upper

FIRST_POSITION = 2  # RoBERTa leaves the rows before this one unused.


def _read_weights(file: Path) -> dict[str, Floats]:
    """Reads bfloat16, which NumPy lacks. It is the upper half of a float32."""
    return {
        name: (np.frombuffer(each["data"], "<u2").astype(np.uint32) << 16)
        .view(np.float32)
        .reshape(each["shape"])
        for name, each in deserialize(file.read_bytes())
    }


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    weights = _read_weights(source / "model.safetensors")

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        upper.LOWER_LAYERS,
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of the first type, so that type's vector goes into the positions.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"][FIRST_POSITION:]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    norm(encoder.layernorm_embedding, "embeddings")
    for index, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{index}", layer.self_attention
        linear(attention.linear[0], *(f"{at}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], f"{at}.attention.output.dense")
        norm(attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")

    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The encoder is only ever given ids, so the names of its tokens do not matter.
    model.register_vocabulary([str(token) for token in range(config["vocab_size"])])
    model.validate()
    model.optimize(quantization="int8")
    target.mkdir(exist_ok=True)
    model.save(str(target))
    above = tuple(f"encoder.layer.{index}." for index in range(upper.LOWER_LAYERS, upper.LAYERS))
    kept: dict[str, Any] = {name: each for name, each in weights.items() if name.startswith(above)}
    np.savez(target / upper.FILE, **kept)
    shutil.copy(source / "sentencepiece.bpe.model", target)


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
