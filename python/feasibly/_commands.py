"""The commands as functions. Keyword arguments are the options, with `_` for `-`."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from feasibly import _dask
from feasibly._call import Call
from feasibly._core import InputError
from feasibly._formula import FormulaLike
from feasibly._results import Bound, Check, Comparison, Decision, Learned
from feasibly._tables import Table, is_partitioned, on_table

Knowledge = FormulaLike | Sequence[FormulaLike] | None


def learn(table: Table, label: str | None = None, **options: Any) -> Learned:
    """Finds a short formula for the rows that the label calls feasible."""
    if is_partitioned(table):
        return _dask.learn(table, label, options)
    return Learned(on_table("learn", table, {"label": label, **options}))


def check(formula: FormulaLike, table: Table, label: str | None = None, **options: Any) -> Check:
    """Applies a formula to each row."""
    return Check(on_table("check", table, {"label": label, **options}, formula))


def decide(table: Table, query: FormulaLike, kb: Knowledge = None, **options: Any) -> Decision:
    """Says whether a query holds often enough in the process behind the rows."""
    run = _dask.inquire if is_partitioned(table) else on_table
    return Decision(run("decide", table, {"query": query, "kb": kb, **options}))


def bound(
    table: Table, max: str | None = None, min: str | None = None, kb: Knowledge = None, **options: Any
) -> Bound:
    """Finds the tightest limit on an expression that holds often enough."""
    run = _dask.inquire if is_partitioned(table) else on_table
    return Bound(run("bound", table, {"max": max, "min": min, "kb": kb, **options}))


def export(*formulas: FormulaLike, to: str, **options: Any) -> str:
    """Writes the conjunction of some formulas for another program."""
    return Call().perform("export", formulas, {"to": to, **options}).printed


def sample(
    formula: FormulaLike | None = None, rows: int = 1000, kb: Knowledge = None, **options: Any
) -> pd.DataFrame:
    """Draws rows within a formula's bounds, with its truth in the column `label`."""
    call = Call().perform("sample", [] if formula is None else [formula], {"rows": rows, "kb": kb, **options})
    text = options.get("output") or pa.py_buffer(call.printed_bytes)
    only_empty = csv.ConvertOptions(null_values=[""], strings_can_be_null=True)
    return csv.read_csv(text, convert_options=only_empty).to_pandas()


def compare(first: FormulaLike, second: FormulaLike, kb: Knowledge = None, **options: Any) -> Comparison:
    """Says how two formulas differ."""
    return Comparison(Call().perform("compare", [first, second], {"kb": kb, **options}))


def probe(oracle: Callable[[dict[str, Any]], object] | str, kb: Knowledge, **options: Any) -> Learned:
    """Learns which rows an oracle accepts: a shell command, or a function of a row as a dictionary."""
    call = Call()
    if isinstance(oracle, str):
        return Learned(call.perform("probe", [], {"oracle": oracle, "kb": kb, **options}))

    def ask(row: dict[str, Any]) -> bool:
        label = oracle(row)
        if label not in (True, False):
            raise InputError(f"the oracle returned {label!r} for {row}, and has to return True or False")
        return bool(label)

    call.ask = call.on_this_thread(ask)
    # Nothing tells whether a function has changed, so its answers are kept only on request.
    answers = options.pop("answers", None) or ""
    return Learned(call.perform("probe", [], {"oracle": "function", "answers": answers, "kb": kb, **options}))
