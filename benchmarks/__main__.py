"""`./run bench` runs the short benchmarks, and `./run bench NAME [ARGUMENTS]` any one."""

import sys
from importlib import import_module

SHORT = ("batch", "factoring", "round_trip", "contests", "memory", "tables")
LONG = ("load", "faults")


def main(argv: list[str]) -> None:
    if argv and argv[0] not in SHORT + LONG:
        sys.exit(f"The benchmarks are {', '.join(SHORT + LONG)}.")
    for name in argv[:1] or SHORT:
        benchmark = import_module(f"benchmarks.{name}")
        print(f"\n== {name}: {(benchmark.__doc__ or '').splitlines()[0]}", flush=True)
        benchmark.main(argv[1:])


if __name__ == "__main__":
    main(sys.argv[1:])
