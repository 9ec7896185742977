"""A numba type for one small number on every cell, held in the processor's vector registers.

A `Field` has 128 lanes. A cell's lane is `row * ROW + column`, from 0; the eleventh lane of each
row stays empty, so that nothing wraps from one row into the next. LLVM lowers each operation to
whatever vector instructions the machine has, and the results are the same on all of them.
A lane has 16 bits, or 32 in the wide fields that `scaled` makes.

In Python a field is a numpy array. Each operation is written for that first, and then for LLVM.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function, unpack_tuple
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 128
ROW = 11
HALF = 5 * ROW  # a set of cells is two 64-bit words, each with five rows

Field = Any
_INT = ir.IntType(32)
_LONG = ir.IntType(64)
_BITS = ir.IntType(LANES)


def ones(cells: tuple[int, int]) -> Field:
    """1 on a set of cells, and 0 elsewhere."""
    top, bottom = map(int, cells)
    packed = np.frombuffer((top | bottom << HALF).to_bytes(LANES // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").astype(np.uint16)


def scaled(field: Field, array: Any, offset: int) -> Field:
    """A wide field: this one times a flat int32 array from `offset` on. None changes nothing."""
    return field if array is None else field * array[offset : offset + LANES].astype(np.uint32)


def total(field: Field) -> int:
    """The sum of the lanes."""
    return int(field.sum())


def add_to(array: Any, offset: int, field: Field, times: int) -> None:
    """Add the lanes so many times to a flat array from `offset` on. It has twice their bits."""
    array[offset : offset + LANES] += field.astype(array.dtype) * int(times)


def peak(field: Field) -> int:
    """The first lane with the greatest value."""
    return int(field.argmax())


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), LANES)


class _FieldType(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(name=f"Field{bits}")


@register_model(_FieldType)
class _FieldModel(models.PrimitiveModel):
    def __init__(self, manager: Any, field: Any) -> None:
        super().__init__(manager, field, _vector(field.bits))  # type: ignore[no-untyped-call]


_NARROW = _FieldType(16)
_WIDE = _FieldType(32)
_SAME = object()  # as a result: the type of the field that was given


def _primitive(name: Any, result: Any, *arguments: Any) -> Callable[[Any], Any]:
    """Makes `emit(builder, *values)` what compiled code does for the function `name`."""

    def register(emit: Any) -> Any:
        def typer(*given: Any) -> Any:
            if len(given) != len(arguments) or not all(map(isinstance, given, arguments)):
                return None
            return given[arguments.index(_FieldType)] if result is _SAME else result

        # numba reads the number of arguments from the typer's signature.
        typers = (
            lambda a: typer(a),
            lambda a, b: typer(a, b),
            lambda a, b, c: typer(a, b, c),
            lambda a, b, c, d: typer(a, b, c, d),
        )
        type_callable(name)(lambda _: typers[len(arguments) - 1])

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def plain(kind: Any, value: Any) -> Any:
                if isinstance(kind, types.Array):
                    return context.make_array(kind)(context, builder, value).data
                return value

            emitted = emit(builder, *map(plain, signature.args, values))
            return context.get_dummy_value() if result is types.none else emitted

        lower_builtin(name, *arguments)(lower)
        return emit

    return register


def _everywhere(builder: Any, number: Any, vector: Any) -> Any:
    if number.type == vector:
        return number
    one = builder.insert_element(vector(None), builder.trunc(number, vector.element), _INT(0))
    return builder.shuffle_vector(one, one, _vector(32)(None))


def _doubled(builder: Any, field: Any) -> Any:
    """The lanes, taken as unsigned, with twice the bits."""
    return builder.zext(field, _vector(2 * field.type.element.width))


def _reduced(builder: Any, how: str, field: Any) -> Any:
    lane = field.type.element
    name = f"llvm.vector.reduce.{how}.v{LANES}{lane}"
    reduce = get_or_insert_function(builder.module, ir.FunctionType(lane, [field.type]), name)
    return builder.zext(builder.call(reduce, [field]), _LONG)


def _arithmetic(name: Any, instruction: str) -> None:
    """Lane by lane and wrapping round, between two fields or a field and an integer."""

    def emit(builder: Any, *operands: Any) -> Any:
        vector = next(each.type for each in operands if isinstance(each.type, ir.VectorType))
        fields = (_everywhere(builder, each, vector) for each in operands)
        return getattr(builder, instruction)(*fields)

    for kinds in (_FieldType, _FieldType), (_FieldType, types.Integer), (types.Integer, _FieldType):
        _primitive(name, _SAME, *kinds)(emit)


def _neighbour(offset: int) -> Any:
    """A field in which each lane has the value of the lane `offset` further on; 0 past the ends."""
    picks = [lane + offset if 0 <= lane + offset < LANES else LANES for lane in range(LANES)]

    def neighbour(field: Field) -> Field:
        ends = np.zeros(abs(offset), field.dtype)
        return np.concatenate((field[offset:], ends) if offset > 0 else (ends, field[:offset]))

    _primitive(neighbour, _SAME, _FieldType)(
        lambda builder, field: builder.shuffle_vector(field, field.type(None), _vector(32)(picks))
    )
    return neighbour


for _name, _instruction in (
    (operator.add, "add"),
    (operator.sub, "sub"),
    (operator.mul, "mul"),
    (operator.and_, "and_"),
):
    _arithmetic(_name, _instruction)

right = _neighbour(1)
left = _neighbour(-1)
below = _neighbour(ROW)
above = _neighbour(-ROW)


@_primitive(ones, _NARROW, types.UniTuple)
def _ones(builder: Any, cells: Any) -> Any:
    top, bottom = (builder.zext(half, _BITS) for half in unpack_tuple(builder, cells))
    bits = builder.or_(top, builder.shl(bottom, _BITS(HALF)))
    return builder.zext(builder.bitcast(bits, _vector(1)), _vector(16))


@_primitive(scaled, _WIDE, _FieldType, types.Array, types.Integer)
def _scaled(builder: Any, field: Any, array: Any, offset: Any) -> Any:
    place = builder.bitcast(builder.gep(array, [offset]), _vector(32).as_pointer())
    return builder.mul(_doubled(builder, field), builder.load(place, align=4))


_primitive(scaled, _SAME, _FieldType, types.NoneType, types.Integer)(
    lambda builder, field, array, offset: field
)


@_primitive(total, types.int64, _FieldType)
def _total(builder: Any, field: Any) -> Any:
    return _reduced(builder, "add", _doubled(builder, field))


@_primitive(add_to, types.none, types.Array, types.Integer, _FieldType, types.Integer)
def _add_to(builder: Any, array: Any, offset: Any, field: Any, times: Any) -> None:
    if field.type.element.width == _NARROW.bits:  # the product fits, and is quicker to make here
        added = _doubled(builder, builder.mul(field, _everywhere(builder, times, field.type)))
    else:
        added = builder.mul(_doubled(builder, field), _everywhere(builder, times, _vector(64)))
    place = builder.bitcast(builder.gep(array, [offset]), added.type.as_pointer())
    builder.store(builder.add(builder.load(place, align=4), added), place, align=4)


@_primitive(peak, types.int64, _FieldType)
def _peak(builder: Any, field: Any) -> Any:
    greatest = _everywhere(builder, _reduced(builder, "umax", field), field.type)
    there = builder.bitcast(builder.icmp_unsigned("==", field, greatest), _BITS)
    return builder.trunc(builder.cttz(there, ir.IntType(1)(0)), _LONG)
