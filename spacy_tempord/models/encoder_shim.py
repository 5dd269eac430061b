"""Holds a transformer, with its tokenizer and adapter, and saves it."""

import json
from typing import Any, Self, cast

import srsly
from thinc.api import Optimizer, PyTorchShim, get_torch_default_device
from tokenizers import Tokenizer

from ..errors import TempordError, WeightsError
from .modules.bert import Bert, is_bert
from .modules.eight_bit import runs_in_8_bits
from .modules.linear import adapted_layers, bound_inputs, forget, replace_linears
from .tensors import dump_tensors, fingerprint, load_tensors, round_to_8_bits
from .torch_layer import step


class EncoderShim(PyTorchShim):
    """A shim whose saved form is exact, compact and checked.

    That of spacy-transformers stores 32 bits a weight, skips weights whose names it does not know,
    such as an adapter's, and depends on the tokenizer files of the installed `transformers`.
    A BERT or RoBERTa that was saved whole loads without `base_encoder`, which is slow to import.
    """

    def __init__(self, rank: int, adapted_blocks: int, eight_bit: bool, bounded: bool) -> None:
        super().__init__(None)
        self.rank, self.adapted_blocks = rank, adapted_blocks
        self.eight_bit, self.bounded = eight_bit, bounded
        self.tokenizer: Any = None
        #: The rank of a second adapter, which only a chronology is read with.
        self.story_rank = 0
        self._for_story = False
        #: With a name here, only the adapter is saved, and loading takes the rest from that base.
        self.saved_without: str | None = None
        #: A folder to take that base from.
        self.base_folder: str | None = None

    def start_from(self, name: str, dropout: float, depth: int | None = None) -> None:
        """Take a pretrained encoder, or its lowest `depth` blocks."""
        from .base_encoder import load_pretrained

        transformer, tokenizer = load_pretrained(name, dropout)
        if depth is not None:
            blocks = _blocks(transformer, depth)
            transformer.encoder.layer = blocks[:depth]
            transformer.config.num_hidden_layers = depth
        if self.rank:  # The base stays frozen, so rounding it now makes saving it exact and small.
            round_to_8_bits(transformer.float())
        self._adopt(transformer, tokenizer)

    def _adopt(self, transformer: Any, tokenizer: str) -> None:
        if not isinstance(transformer, Bert):
            transformer.pooler = None
            if is_bert(transformer.config.to_dict()):
                transformer = Bert.take_over(transformer)
        transformer.float().requires_grad_(not self.rank)
        transformer.embeddings.requires_grad_(False)
        if self.rank:
            for block in _blocks(transformer, self.adapted_blocks)[-self.adapted_blocks :]:
                replace_linears(block, self.rank, self.eight_bit)
        for layer in adapted_layers(transformer) if self.story_rank else ():
            layer.add_story_adapter(self.story_rank)
        self._for_story = False
        if self.eight_bit or self.bounded:
            replace_linears(transformer, 0, self.eight_bit)
        for block in _blocks(transformer, 1) if self.bounded else ():
            bound_inputs(block)
        self._model = transformer.to(get_torch_default_device())
        self.tokenizer = Tokenizer.from_str(tokenizer)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()

    def use_story_adapter(self, wanted: bool) -> None:
        if self.story_rank and wanted != self._for_story:
            for layer in adapted_layers(self._model):
                layer.for_story = wanted
            self._for_story = wanted

    def set_dropout(self, rate: float) -> None:
        self._model.config.hidden_dropout_prob = rate
        for name, module in self._model.named_modules():
            if name.endswith(("output.dropout", "embeddings.dropout")):
                module.p = rate

    @property
    def width(self) -> int:
        return self._model.config.hidden_size

    @property
    def in_8_bits(self) -> bool:
        return self.eight_bit and runs_in_8_bits(self.device)

    @property
    def max_pieces(self) -> int:
        return self._model.config.max_position_embeddings - 2

    def to_device(self, device_type: str, device_id: int) -> None:
        if self._model is not None:
            super().to_device(device_type, device_id)

    def finish_update(self, optimizer: Optimizer) -> None:
        step(cast(Any, self), optimizer, 1.0)
        forget(self._model)

    def _trainable(self) -> set[str]:
        return {name for name, one in self._model.named_parameters() if one.requires_grad}

    def to_bytes(self) -> bytes:
        config = self._model.config.to_dict()
        config.pop("_name_or_path", None)
        message: dict[str, Any] = {
            "config": json.dumps(config, sort_keys=True),
            "tokenizer": self.tokenizer.to_str(),
        }
        state = self._model.state_dict()
        if self.saved_without is not None:
            message["base"] = [self.saved_without, fingerprint(self._model)]
            state = {name: state[name] for name in self._trainable()}
        return srsly.msgpack_dumps({**message, "tensors": dump_tensors(state)})

    def _frame(self, config: dict[str, Any], message: dict[str, Any]) -> Any:
        """Return the transformer that the saved tensors go into."""
        if is_bert(config) and "base" not in message:
            return Bert(config)
        from .base_encoder import blank_encoder, load_base

        if "base" not in message:
            return blank_encoder(config)
        name, expected = message["base"]
        return load_base(name, self.base_folder, config, expected)

    def from_bytes(self, bytes_data: bytes) -> Self:
        message: Any = srsly.msgpack_loads(bytes_data)
        self._adopt(self._frame(json.loads(message["config"]), message), message["tokenizer"])
        tensors = load_tensors(message.pop("tensors"))
        needed = self._trainable() if "base" in message else set(self._model.state_dict())
        if not any(".story_" in name for name in tensors):  # Training may start from the first.
            needed = {name for name in needed if ".story_" not in name}
        if tensors.keys() != needed:
            raise WeightsError(
                f"The saved encoder does not fit its architecture at {min(needed ^ set(tensors))}. "
                "Install the versions of spacy-tempord and transformers that saved it."
            )
        self._model.load_state_dict(tensors, strict=False, assign=True)
        self._model.to(get_torch_default_device())
        return self


def _blocks(transformer: Any, wanted: int) -> Any:
    blocks = getattr(getattr(transformer, "encoder", None), "layer", [])
    if not 1 <= wanted <= len(blocks):
        raise TempordError(
            f"The encoder has {len(blocks)} blocks laid out like BERT's, and the model asks for "
            f"{wanted}. Use a BERT or RoBERTa model, and a number from 1 to its depth."
        )
    return blocks
