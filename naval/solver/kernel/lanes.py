"""A numba type for one 16-bit number on every cell, held in the processor's vector registers.

A `Field` has 128 lanes. A cell's lane is `row * ROW + column`, from 0; the eleventh lane of each
row stays empty, so that nothing wraps from one row into the next. LLVM lowers each operation to
whatever vector instructions the machine has, and the results are the same on all of them.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function, unpack_tuple
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 128
ROW = 11
HALF = 5 * ROW  # a set of cells is two 64-bit words, each with five rows

Field = Any
_SHORT = ir.IntType(16)
_INT = ir.IntType(32)
_BITS = ir.IntType(LANES)
_SHORTS = ir.VectorType(_SHORT, LANES)
_INTS = ir.VectorType(_INT, LANES)


class _FieldType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Field")


@register_model(_FieldType)
class _FieldModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _SHORTS)  # type: ignore[no-untyped-call]


_FIELD = _FieldType()


def _primitive(result: Any, *arguments: Any, name: Any = None) -> Callable[[Any], Any]:
    """Makes `emit(builder, *values)` a function for compiled code, or the operator `name`."""

    def register(emit: Any) -> Any:
        def typer(*given: Any) -> Any:
            fits = len(given) == len(arguments) and all(map(isinstance, given, arguments))
            return result if fits else None

        # numba reads the number of arguments from the typer's signature.
        typers = (lambda a: typer(a), lambda a, b: typer(a, b), lambda a, b, c: typer(a, b, c))
        type_callable(name or emit)(lambda _: typers[len(arguments) - 1])

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def plain(kind: Any, value: Any) -> Any:
                if isinstance(kind, types.Array):
                    return context.make_array(kind)(context, builder, value).data
                return value

            emitted = emit(builder, *map(plain, signature.args, values))
            return context.get_dummy_value() if result is types.none else emitted

        lower_builtin(name or emit, *arguments)(lower)
        return emit

    return register


def _everywhere(builder: Any, number: Any) -> Any:
    if number.type == _SHORTS:
        return number
    one = builder.insert_element(_SHORTS(None), builder.trunc(number, _SHORT), _INT(0))
    return builder.shuffle_vector(one, one, _INTS(None))


def _arithmetic(name: Any, instruction: str) -> None:
    """Lane by lane and modulo 2**16, between two fields or a field and an integer."""

    def emit(builder: Any, *operands: Any) -> Any:
        return getattr(builder, instruction)(*(_everywhere(builder, each) for each in operands))

    for kinds in (_FieldType, _FieldType), (_FieldType, types.Integer), (types.Integer, _FieldType):
        _primitive(_FIELD, *kinds, name=name)(emit)


def _neighbour(offset: int) -> Any:
    """A field in which each lane has the value of the lane `offset` further on; 0 past the ends."""
    picks = [lane + offset if 0 <= lane + offset < LANES else LANES for lane in range(LANES)]
    return _primitive(_FIELD, _FieldType)(
        lambda builder, field: builder.shuffle_vector(field, _SHORTS(None), _INTS(picks))
    )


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


@_primitive(_FIELD, types.UniTuple)
def ones(builder: Any, cells: Any) -> Any:
    """1 on a set of cells, and 0 elsewhere."""
    top, bottom = (builder.zext(half, _BITS) for half in unpack_tuple(builder, cells))
    bits = builder.or_(top, builder.shl(bottom, _BITS(HALF)))
    return builder.zext(builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES)), _SHORTS)


@_primitive(types.int32, _FieldType)
def total(builder: Any, field: Any) -> Any:
    """The sum of the lanes, taken as unsigned."""
    reduce = get_or_insert_function(
        builder.module, ir.FunctionType(_INT, [_INTS]), f"llvm.vector.reduce.add.v{LANES}i32"
    )
    return builder.call(reduce, [builder.zext(field, _INTS)])


@_primitive(types.none, types.Array, types.Integer, _FieldType)
def add_to(builder: Any, array: Any, offset: Any, field: Any) -> None:
    """Add the lanes, taken as unsigned, to a flat int32 array from `offset` on."""
    place = builder.bitcast(builder.gep(array, [offset]), _INTS.as_pointer())
    before = builder.load(place, align=4)
    after = builder.add(before, builder.zext(field, _INTS))
    builder.store(after, place, align=4)


@_primitive(types.int64, _FieldType)
def peak(builder: Any, field: Any) -> Any:
    """The first lane with the greatest value, taken as unsigned."""
    reduce = get_or_insert_function(
        builder.module, ir.FunctionType(_SHORT, [_SHORTS]), f"llvm.vector.reduce.umax.v{LANES}i16"
    )
    greatest = _everywhere(builder, builder.zext(builder.call(reduce, [field]), _INT))
    there = builder.bitcast(builder.icmp_unsigned("==", field, greatest), _BITS)
    return builder.trunc(builder.cttz(there, ir.IntType(1)(0)), ir.IntType(64))
