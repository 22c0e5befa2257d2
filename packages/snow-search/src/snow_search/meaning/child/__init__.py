"""What runs in the child process. Hermes's own process never imports the modules here."""

import os
import sys
from importlib import import_module
from pathlib import Path


def main(libraries: str, module: str, *arguments: object) -> None:
    if Path(libraries).is_dir():
        sys.path.insert(0, libraries)
    # Batches run side by side on threads of ours. More threads would only take memory and spin.
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
    if _has_fast_avx512():
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
    # Nothing that a library or a feed prints may get among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    import_module(f".{module}", __name__).main(answers, *arguments)
    os._exit(0)  # without waiting for a batch that nobody wants any more


def _has_fast_avx512() -> bool:
    """CTranslate2 leaves it off, as it slowed the first processors that had it. Those lack this."""
    try:
        return b" avx512_vbmi2 " in Path("/proc/cpuinfo").read_bytes()
    except OSError:
        return False
