import subprocess
import sys


def test_killing_the_server_or_its_workers_loses_nothing():
    """A few seeded rounds of the fault script, which asserts what must hold after each."""
    command = [sys.executable, "-m", "tests.checks.faults", "--rounds", "4", "--seed", "3"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0 and "nothing missing or doubled" in done.stdout, done.stdout + done.stderr
