import argparse
import contextlib
import multiprocessing
import random
import sys
import tempfile
from pathlib import Path

import atheris

from tests.fuzz import TARGETS, load


def fuzz(name, seconds, scratch, findings):
    with atheris.instrument_imports(include=["contests"]):
        target = load(name)
    corpus = scratch / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(target.seeds()):
        (corpus / str(number)).write_bytes(seed)
    options = [
        f"-max_total_time={seconds}",
        f"-artifact_prefix={findings / name}-",
        "-timeout=5",
        "-verbosity=0",
        "-print_final_stats=1",
    ]
    if words := getattr(target, "WORDS", []):
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
        (scratch / "words").write_text("".join(f'"{word}"\n' for word in escaped))
        options.append(f"-dict={scratch / 'words'}")
    atheris.Setup([name, str(corpus), *options], target.check, custom_mutator=mutator(target))
    atheris.Fuzz()


def mutator(target):
    def mutate(data, max_size, seed):
        chance = random.Random(seed)
        if hasattr(target, "mutate") and chance.random() < 0.8:
            with contextlib.suppress(ValueError, RecursionError):
                return target.mutate(data, chance)[:max_size]
        return atheris.Mutate(data, max_size)

    return mutate


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz")
    parser.add_argument("targets", nargs="*", help=f"any of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=30, help="for each target (default: 30)")
    parser.add_argument(
        "--findings", type=Path, default=tempfile.gettempdir(), help="folder for failing inputs"
    )
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    options.findings.mkdir(parents=True, exist_ok=True)

    failed = False
    for name in options.targets or TARGETS:
        with tempfile.TemporaryDirectory() as scratch:
            # libFuzzer ends the process that it runs in, so each target gets its own.
            process = multiprocessing.get_context("fork").Process(
                target=fuzz, args=(name, options.seconds, Path(scratch), options.findings)
            )
            process.start()
            process.join()
        print(f"{name}: {'FAILED' if process.exitcode else 'nothing found'}", flush=True)
        failed |= bool(process.exitcode)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
