from collections.abc import Callable
from typing import Any

class Compose:
    first: Callable[..., Any]
    funcs: tuple[Callable[..., Any], ...]
    def __call__(self, *args: Any) -> Any: ...

class curry:
    func: Callable[..., object]
    args: tuple[object, ...]
    keywords: dict[str, object]
