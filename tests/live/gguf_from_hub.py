"""Download a SmolLM2 model and write it as an 8-bit GGUF file for llama-server.

Usage: gguf_from_hub.py REPOSITORY OUTPUT. It needs gguf, huggingface_hub and numpy, which
llama_server.py installs in an environment of their own.
"""

import json
import struct
import sys
from pathlib import Path


def convert(repository, output):
    import gguf
    from huggingface_hub import snapshot_download

    folder = Path(snapshot_download(repository, allow_patterns=["*.json", "*.safetensors"]))
    config = json.loads((folder / "config.json").read_text("utf-8"))
    writer = gguf.GGUFWriter(output, arch="llama")
    describe_network(writer, config)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
    describe_tokens(writer, json.loads((folder / "tokenizer.json").read_text("utf-8")))

    names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_size = config["hidden_size"] // config["num_attention_heads"]
    eight_bit = gguf.GGMLQuantizationType.Q8_0
    for name, weights in tensors(folder / "model.safetensors"):
        target = names.get_name(name.removesuffix(".weight")) + ".weight"
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            weights = weights[rotary_order(len(weights), head_size)]
        if weights.ndim == 1:
            writer.add_tensor(target, weights)
        else:
            writer.add_tensor(target, gguf.quantize(weights, eight_bit), raw_dtype=eight_bit)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def describe_network(writer, config):
    for add, key in (
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
        (writer.add_rope_freq_base, "rope_theta"),
    ):
        add(config[key])


def describe_tokens(writer, tokenizer):
    from gguf import TokenType

    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    control = {token["id"] for token in tokenizer["added_tokens"]}
    numbers = range(len(by_id))
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([by_id[number] for number in numbers])
    writer.add_token_types(
        [TokenType.CONTROL if number in control else TokenType.NORMAL for number in numbers]
    )


def tensors(path):
    """Each tensor of a safetensors file as float32, of which bfloat16 is the upper half."""
    import numpy

    with path.open("rb") as file:
        (header_size,) = struct.unpack("<Q", file.read(8))
        header = json.loads(file.read(header_size))
        body = file.tell()
        for name, entry in header.items():
            if name == "__metadata__":
                continue
            if entry["dtype"] != "BF16":
                sys.exit(f"{name} is {entry['dtype']}, and only BF16 is converted.")
            start, end = entry["data_offsets"]
            file.seek(body + start)
            halves = numpy.zeros(((end - start) // 2, 2), "<u2")
            halves[:, 1] = numpy.frombuffer(file.read(end - start), "<u2")
            yield name, halves.view("<f4").reshape(entry["shape"])


def rotary_order(rows, head_size):
    """Transformers pairs a row with the one half a head away; llama.cpp pairs neighbours."""
    half = head_size // 2
    return [
        head + row + offset
        for head in range(0, rows, head_size)
        for row in range(half)
        for offset in (0, half)
    ]


if __name__ == "__main__":
    convert(*sys.argv[1:])
