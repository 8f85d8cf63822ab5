"""Maps that are given as NumPy's arrays."""

import io
from typing import Any

from ._program import InputError


class GivenArray:
    """An array as the content of a .npy file."""

    def __init__(self, array: Any) -> None:
        import numpy

        if hasattr(array, "detach"):  # a tensor, perhaps on another device
            array = array.detach().cpu()
        if isinstance(array, numpy.ma.MaskedArray) and numpy.any(array.mask):
            raise InputError("this array has masked cells; give them a value with filled()")
        try:
            plain = numpy.asarray(array)
        except ValueError as error:
            raise InputError(f"a map's rows must all be as long: {error}") from None
        if plain.dtype.kind not in "biuf":
            raise InputError(f"a map must hold numbers or truth values, not {plain.dtype}")
        saved = io.BytesIO()
        numpy.save(saved, plain, allow_pickle=False)
        self.content = saved.getvalue()


def from_array(array: Any, **keys: Any) -> dict[str, Any]:
    """An entry of `graphs`: a map whose cell (x, y) is array[y, x], or a stack of such maps.

    The array is copied now. The keys are those of a .npy file in a suite: `blocked` is the value of
    a wall, and `values="costs"` makes each number the cost of its cell. With `voxels=True`, voxel
    (x, y, z) is array[z, y, x].
    """
    return {"name": "array", "file": GivenArray(array), **keys}
