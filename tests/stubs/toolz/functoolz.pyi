from collections.abc import Callable

class Compose:
    first: Callable[..., object]
    funcs: tuple[Callable[..., object], ...]

class curry:
    func: Callable[..., object]
    args: tuple[object, ...]
    keywords: dict[str, object]
