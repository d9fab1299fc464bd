from collections.abc import Callable

class InputError(ValueError): ...

def model_of(formula: str, knowledge: list[str], /) -> str: ...
def save_model(model: str, path: str, /) -> None: ...
def name_in_formulas(name: str, /) -> str: ...

class Call:
    tables: dict[str, object]
    ask: Callable[[dict[str, object]], bool]
    scatter: Callable[[str], list[str]]
    request: str
    notes: list[str]
    text: str
    json: str
    printed: str
    printed_bytes: bytes
    model: str | None
    outcomes: bytes
    labels: bytes
    domain: bytes
    def run(self, words: list[str], /) -> None: ...
    def interrupt(self) -> None: ...
