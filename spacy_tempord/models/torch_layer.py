"""Thinc layers over torch modules that are built late, once their sizes are known."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Self, cast

import srsly
import torch
from thinc.api import (
    Model,
    Ops,
    Optimizer,
    PyTorchShim,
    get_current_ops,
    get_torch_default_device,
    set_current_ops,
    torch2xp,
    xp2torch,
)
from thinc.layers.pytorchwrapper import forward
from thinc.types import ArgsKwargs

from .tensors import dump_tensors, load_tensors


@contextmanager
def building_on(ops: Ops) -> Iterator[None]:
    """Let trained modules be built in the middle of the caller's work, in any thread.

    They go to the device of `ops`, can be trained later, and draw none of the caller's numbers.
    """
    current = get_current_ops()
    set_current_ops(ops)
    try:
        with torch.inference_mode(False), torch.random.fork_rng(devices=[]):
            yield
    finally:
        set_current_ops(current)


def step(shim: PyTorchShim, optimizer: Optimizer, lr_scale: float) -> None:
    """Update a shim's module at a multiple of the optimizer's learning rate."""
    if shim._model is None:
        return
    for name, parameter in shim._model.named_parameters():
        if parameter.grad is not None:
            weights, gradient = (cast(Any, torch2xp(x)) for x in (parameter.data, parameter.grad))
            weights, _ = optimizer((shim.id, name), weights, gradient, lr_scale=lr_scale)
            # In place: rebinding wraps the old tensor anew at each step, and memory creeps up.
            parameter.data.copy_(xp2torch(weights, device=parameter.device))
            parameter.grad.zero_()


class ModuleShim(PyTorchShim):
    """Saves a module's settings with its weights, and rebuilds it from them without pickle."""

    def __init__(self, module_class: type[torch.nn.Module], lr_scale: float) -> None:
        super().__init__(None)
        self.module_class = module_class
        self.lr_scale = lr_scale
        self.settings: dict[str, Any] = {}

    def build(self, **settings: Any) -> None:
        self.settings = settings
        self._model = self.module_class(**settings).to(get_torch_default_device())

    def to_device(self, device_type: str, device_id: int) -> None:
        if self._model is not None:
            super().to_device(device_type, device_id)

    def finish_update(self, optimizer: Optimizer) -> None:
        step(self, optimizer, self.lr_scale)

    def to_bytes(self) -> bytes:
        tensors = dump_tensors(self._model.state_dict())
        return srsly.msgpack_dumps({"settings": self.settings, "tensors": tensors})

    def from_bytes(self, bytes_data: bytes) -> Self:
        message: Any = srsly.msgpack_loads(bytes_data)
        self.build(**message["settings"])
        self._model.load_state_dict(load_tensors(message["tensors"]))
        return self


def _convert_inputs(model: Model, inputs: Any, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    """Pass an array or a tuple of arrays. Thinc's default would want gradients of indices too."""
    arrays = inputs if isinstance(inputs, tuple) else (inputs,)
    device = shim_of(model).device
    tensors = tuple(
        xp2torch(array, requires_grad=is_train and array.dtype.kind == "f", device=device)
        for array in arrays
    )

    def get_gradients(d_inputs: ArgsKwargs) -> Any:
        gradients = [None if tensor is None else torch2xp(tensor) for tensor in d_inputs.args]
        return gradients if isinstance(inputs, tuple) else gradients[0]

    return ArgsKwargs(args=tensors, kwargs={}), get_gradients


def _convert_outputs(model: Model, inputs_outputs: Any, is_train: bool) -> tuple[Any, Callable]:
    """Return an array or a tuple of arrays. Thinc's default cannot backpropagate a tuple."""
    outputs = inputs_outputs[1]
    several = isinstance(outputs, tuple)
    tensors = outputs if several else (outputs,)
    arrays = tuple(torch2xp(tensor) for tensor in tensors)

    def pass_gradients(d_outputs: Any) -> ArgsKwargs:
        d_arrays = d_outputs if several else (d_outputs,)
        gradients = [xp2torch(array, device=tensors[0].device) for array in d_arrays]
        return ArgsKwargs(args=(tensors,), kwargs={"grad_tensors": gradients})

    return arrays if several else arrays[0], pass_gradients


def _forward(model: Model, inputs: Any, is_train: bool) -> tuple[Any, Any]:
    """Thinc's way of predicting takes longer than a small module does on a short text."""
    if is_train:
        return forward(model, inputs, is_train)
    shim = shim_of(model)
    if shim._model.training:
        shim._model.eval()
    arrays = inputs if isinstance(inputs, tuple) else (inputs,)
    device = shim.device
    on_cpu = device.type == "cpu"
    with torch.no_grad():
        outputs = shim._model(
            *(torch.from_numpy(x) if on_cpu else xp2torch(x, device=device) for x in arrays)
        )
    return tuple(map(torch2xp, outputs)) if isinstance(outputs, tuple) else torch2xp(outputs), None


def torch_layer(name: str, module_class: type[torch.nn.Module], lr_scale: float = 1.0) -> Model:
    """Return a layer that works once `build` has given it its settings, or it is loaded."""
    attrs = {
        "convert_inputs": _convert_inputs,
        "convert_outputs": _convert_outputs,
    }
    return Model(name, _forward, attrs=attrs, shims=[ModuleShim(module_class, lr_scale)])


def shim_of(layer: Model) -> ModuleShim:
    return cast(ModuleShim, layer.shims[0])
