"""SmolLM2 in plain NumPy and float32, from the published weights. Shares no code with Foretype."""

import json

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
from safetensors.numpy import load_file


def log_softmax(scores):
    shifted = scores - scores.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def reference_logits(folder, tokens):
    config = json.loads((folder / "config.json").read_text())
    tensors = load_file(folder / "model.safetensors")
    heads, length = config["num_attention_heads"], len(tokens)
    width = config["hidden_size"] // heads
    half = width // 2
    turns = np.exp(
        1j * np.arange(length)[:, None] / config["rope_theta"] ** (np.arange(half) / half)
    )

    def weight(name):
        return tensors[f"model.{name}.weight"].astype(np.float32)

    def normalise(x, name):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + config["rms_norm_eps"]) * weight(name)

    def split_heads(x):
        x = x.reshape(length, -1, width).swapaxes(0, 1)
        return x.repeat(heads // len(x), axis=0)

    def rotate(x):
        turned = (x[..., :half] + 1j * x[..., half:]) * turns
        return np.concatenate([turned.real, turned.imag], -1).astype(np.float32)

    x = weight("embed_tokens")[tokens]
    for layer in (f"layers.{n}" for n in range(config["num_hidden_layers"])):
        h = normalise(x, f"{layer}.input_layernorm")
        q, k, v = (split_heads(h @ weight(f"{layer}.self_attn.{part}_proj").T) for part in "qkv")
        scores = rotate(q) @ rotate(k).swapaxes(1, 2) / width**0.5
        attention = np.exp(log_softmax(np.where(np.tri(length), scores, -np.inf)))
        attended = (attention @ v).swapaxes(0, 1).reshape(length, -1)
        x = x + attended @ weight(f"{layer}.self_attn.o_proj").T
        h = normalise(x, f"{layer}.post_attention_layernorm")
        gate, up = (h @ weight(f"{layer}.mlp.{part}_proj").T for part in ("gate", "up"))
        x = x + (gate * (1 + np.tanh(gate / 2)) / 2 * up) @ weight(f"{layer}.mlp.down_proj").T
    return normalise(x, "norm") @ weight("embed_tokens").T
