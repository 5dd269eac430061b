"""The stored form of torch weights: safetensors, with 8-bit matrices where that loses nothing."""

import hashlib
from collections.abc import Mapping

import numpy
import torch
from safetensors.torch import load, save

_SCALE = "::scale"


def _quantize(matrix: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Return 8-bit values and one scale a row."""
    # In NumPy, since torch has no `frexp` for Apple's GPU.
    largest = matrix.abs().amax(dim=1, keepdim=True).float().cpu().numpy()
    mantissa, exponent = numpy.frexp(largest / numpy.float32(127))
    # A short mantissa makes `values * scale` exact, so a second rounding changes nothing.
    scale = torch.from_numpy(numpy.ldexp((mantissa * 4096).round() / 4096, exponent)).to(matrix)
    scale = torch.where(scale > 0, scale, 1.0)
    return (matrix / scale).round().to(torch.int8), scale


def round_to_8_bits(module: torch.nn.Module, coarse: bool = False) -> None:
    """Round the module's matrices in place, so that they are stored in a quarter of the space.

    `coarse` uses every other value, and so saves another eighth in a zip file.
    """
    for parameter in module.parameters():
        if parameter.dim() == 2:
            values, scale = _quantize(parameter.data)
            if coarse:  # A row's largest value sets its scale, and must stay.
                even = 2 * (parameter.data / scale / 2).round()
                values = torch.where(values.abs() == 127, values, even)
            torch.mul(values, scale, out=parameter.data)


def fingerprint(transformer: torch.nn.Module) -> str:
    """Identify a base by the first rows of its frozen matrices, whatever their names."""
    digests = [
        hashlib.sha256(parameter[:4].detach().cpu().numpy().tobytes()).digest()
        for name, parameter in transformer.named_parameters()
        if parameter.dim() == 2 and name.endswith("weight")
    ]
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


def dump_tensors(state: Mapping[str, torch.Tensor]) -> bytes:
    tensors = {}
    for name, tensor in state.items():
        tensors[name] = tensor = tensor.detach().cpu().contiguous().clone()
        if tensor.dim() == 2 and tensor.is_floating_point() and tensor.numel():
            values, scale = _quantize(tensor)
            if torch.equal(values * scale, tensor):
                tensors[name], tensors[name + _SCALE] = values, scale
    return save(tensors)


def load_tensors(data: bytes) -> dict[str, torch.Tensor]:
    tensors = load(data)
    return {
        name: tensor * tensors[name + _SCALE] if name + _SCALE in tensors else tensor
        for name, tensor in tensors.items()
        if not name.endswith(_SCALE)
    }
