"""Write a computation as an ONNX graph, and run it in ONNX Runtime."""

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike


class Graph:
    """Call it with an operator and its operands. A value is known by its name; any other operand is a constant."""

    def __init__(self, **inputs: DTypeLike) -> None:
        import onnx

        self._onnx = onnx
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._inputs = [self._declare(name, dtype) for name, dtype in inputs.items()]

    def __call__(self, operator: str, *operands: str | ArrayLike, **attributes: Any) -> str:
        names = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        result = f"value{len(self._nodes)}"
        self._nodes.append(self._onnx.helper.make_node(operator, names, [result], **attributes))
        return result

    def serialize(self, *outputs: str) -> bytes:
        """The outputs are float32."""
        helper = self._onnx.helper
        declared = [self._declare(name, np.float32) for name in outputs]
        graph = helper.make_graph(self._nodes, "lesbar", self._inputs, declared, self._constants)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9).SerializeToString()

    def _declare(self, name: str, dtype: DTypeLike) -> Any:
        helper = self._onnx.helper
        return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), None)

    def _constant(self, value: ArrayLike) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(self._onnx.numpy_helper.from_array(np.asarray(value), name))
        return name


def runtime() -> Any:
    """ONNX Runtime, which would otherwise report its use to its makers. Import it in no other way."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for a program that has imported it before
    return onnxruntime


def session(graph: bytes, threads: int = 1) -> Any:
    options = runtime().SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = False  # each session's arena would keep its peak for ever
    options.enable_mem_pattern = False  # it would store a plan for every size of input
    return runtime().InferenceSession(graph, options, ["CPUExecutionProvider"])
