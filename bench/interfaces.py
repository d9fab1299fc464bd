"""Each command through each interface, awkward inputs beside the time to read them, and Dask's traffic."""

import subprocess
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import feasibly
from bench.measure import PROGRAM, Settings, print_header, print_row, run
from bench.problems import problems

AWK_ORACLE = "awk -F, 'NR > 1 { print $1 + $2 <= 1.8 }'"


def best_milliseconds(call: Any) -> str:
    return f"{1000 * min(timeit.repeat(call, number=1, repeat=5)):.1f}"


def interfaces(settings: Settings) -> None:
    """On one thread. The command line reads a file; the others have the table in memory."""
    print_header("command", "rows", "C++ (ms)", "Python", "command line")
    for rows in [1000, 1_000_000]:
        (problem,) = problems(settings, "paper 2,6,3,3,6", 1, rows)
        frame, target = pd.read_csv(problem.table, float_precision="round_trip"), problem.target
        calls: dict[str, tuple[list[Any], dict[str, Any]]] = {
            "learn": ([frame], {"label": "label"}),
            "check": ([target, frame], {}),
            "decide": ([frame], {"query": target, "kb": problem.domain}),
            "bound": ([frame], {"max": "x0 + x1", "kb": problem.domain}),
            "sample": ([target], {"rows": rows}),
            "compare": ([target, "x0 + x1 <= 1.8"], {"rows": rows}),
        }
        if rows == 1000:  # Neither of these grows with a table.
            calls["probe"] = ([], {"oracle": AWK_ORACLE, "kb": problem.domain, "answers": ""})
            calls["export"] = ([target], {"to": "lp"})
        for name, (operands, options) in calls.items():
            library = subprocess.check_output(
                [Path(PROGRAM).with_name("time_library"), name, problem.table, target]
            )
            words = [problem.table if each is frame else each for each in operands]
            options |= {} if name == "export" else {"threads": 1}
            words += [word for key, value in options.items() for word in (f"--{key}", str(value))]
            in_python = partial(getattr(feasibly, name), *operands, **options)
            command = partial(
                subprocess.run,
                [PROGRAM, name, *words],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            print_row(
                name,
                f"{rows:,}",
                f"{1000 * float(library):.1f}",
                best_milliseconds(in_python),
                best_milliseconds(command),
            )


def awkward_inputs(rng: np.random.Generator) -> Iterator[tuple[str, pd.DataFrame, list[str]]]:
    def named(cells: Any, hidden: float = 0) -> pd.DataFrame:
        frame = pd.DataFrame(cells).add_prefix("x")
        return frame.mask(rng.random(frame.shape) < hidden) if hidden else frame

    learn = ["learn", "--label=label"]
    wide = named(rng.random((5000, 500)).round(4))
    yield "500 columns, 3 relevant", wide.assign(label=(wide.x7 + wide.x300 < 1.2) & (wide.x41 < 0.8)), learn
    flags = named(rng.integers(0, 2, (20_000, 300)))
    yield (
        "300 Booleans",
        flags.assign(label=(flags.x1 | flags.x9 | flags.x50) & (flags.x2 | 1 - flags.x200)),
        learn,
    )
    rare = named(rng.random((500_000, 6)).round(5))
    yield "0.1% positive", rare.assign(label=(rare.x0 + rare.x1 > 1.9) & (rare.x2 < 0.2)), learn
    yield "5% flipped", rare.assign(label=(rare.x0 + rare.x1 > 1) ^ (rng.random(len(rare)) < 0.05)), learn
    yield "positive only", rare[rare.x0 + rare.x1 + rare.x2 < 1.6], ["learn", "--positive-only"]

    counts = rng.integers(0, 20, (100_000, 8))
    names = [f"x{i}" for i in range(9)]
    stock = (
        f"int {', '.join(names)} in [0, 400]; x8 = {' + '.join(f'{1 + i % 3}*x{i}' for i in range(8))}; "
        + "; ".join(f"x{i} < 20" for i in range(8))
    )
    totals = np.column_stack([counts, counts @ (1 + np.arange(8) % 3)])
    yield "integer knowledge", named(totals, 0.3), ["decide", "--kb", stock, "--query", "2*x0 + 3*x1 <= 80"]
    rising = np.sort(rng.random((100_000, 30)).round(3), axis=1)
    modes = "; ".join(f"x{i} <= {t / 10} or x{i + 1} > {t / 10}" for i in range(29) for t in range(1, 10))
    yield "261 disjunctions", named(rising, 0.3), ["decide", "--kb", modes, "--query", "x20 > 0.5"]
    limits = "; ".join(f"x{i % 30} - {1 + i / 1000}*x{(7 * i + 1) % 30} <= 0.97" for i in range(1000))
    box = f"real {', '.join(f'x{i}' for i in range(30))} in [0, 1]"
    yield "a query of 1,000 constraints", named(rising, 0.05), ["decide", "--kb", box, "--query", limits]


def awkward(settings: Settings) -> None:
    print_header("input", "rows", "command", "time (s)", "reading alone (s)")
    for name, frame, (command, *options) in awkward_inputs(np.random.default_rng(settings.seed)):
        table = settings.folder / "table.csv"
        frame.to_csv(table, index=False)
        ours = run(command, table, *options, f"--time-limit={settings.limit}")
        seconds = f"{ours.seconds:.1f}" + (" (stopped)" if ours.result["stopped"] else "")
        print_row(name, f"{len(frame):,}", command, seconds, f"{run('check', 'true', table).seconds:.2f}")


def loopback_bytes() -> int:
    return int(Path("/sys/class/net/lo/statistics/tx_bytes").read_text())


def dask(settings: Settings) -> None:
    """All the traffic among two workers, the scheduler and the client, which run on this machine."""
    import dask.dataframe as dd
    from distributed import Client

    print_header("call", "rows", "partitions", "Parquet (MB)", "moved (MB)", "time (s)")
    (problem,) = problems(settings, "paper 2,6,3,3,6", 1)
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        for count in [2, 16]:
            files = [settings.folder / f"{number}.parquet" for number in range(count)]
            for seed, file in enumerate(files):
                feasibly.sample(problem.target, 500_000, seed=seed).to_parquet(file)
            frame = dd.read_parquet(files)
            size = sum(file.stat().st_size for file in files) / 1e6
            calls: dict[str, dict[str, Any]] = {
                "decide": {"query": problem.target},
                "bound": {"max": "x0 + x1"},
                "learn": {"label": "label", "errors": 0},
            }
            for name, options in calls.items():
                before = loopback_bytes()
                seconds = timeit.timeit(partial(getattr(feasibly, name), frame, **options), number=1)
                moved = (loopback_bytes() - before) / 1e6
                print_row(
                    name,
                    f"{500_000 * count:,}",
                    frame.npartitions,
                    f"{size:.0f}",
                    f"{moved:.2f}",
                    f"{seconds:.1f}",
                )
