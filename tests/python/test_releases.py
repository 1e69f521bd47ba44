"""Programs that were written for a release still find the same. See tests/compatibility/README.md."""

import json
import sys
from pathlib import Path

import pytest

PROGRAMS = sorted((Path(__file__).parents[1] / "compatibility").glob("*/program.py"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.parent.name)
def test_a_program_for_a_release_finds_what_it_did(program, command, monkeypatch):
    monkeypatch.chdir(program.parent)
    assert command(sys.executable, program) == json.loads(Path("results/program.json").read_text())
