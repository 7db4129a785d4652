"""Where Groundline cannot run, said before anything is installed or started. `make` runs this file with any Python 3."""

import platform
import sys


def refusal(system: str, machine: str, python: "tuple[int, int]") -> str:
    """Why Groundline cannot run there; empty where it can."""
    if system == "Windows":
        return "Groundline does not run on Windows itself. Run `wsl --install`, and install it inside WSL 2."
    if system not in ("Linux", "Darwin"):
        return f"Groundline runs on Linux and macOS, and this is {system}. Use a Linux virtual machine."
    if system == "Darwin" and machine != "arm64":
        return (
            "Groundline's numerical libraries are not built for Intel Macs. Use Docker or a Linux virtual machine;"
            " on Apple silicon, use a Python that is built for arm64."
        )
    if not (3, 11) <= python < (3, 15):
        return (
            f"Groundline needs Python 3.11 to 3.14, and this is {python[0]}.{python[1]}: try `make PYTHON=python3.13`."
        )
    return ""


def refusal_here() -> str:
    return refusal(platform.system(), platform.machine(), sys.version_info[:2])


if __name__ == "__main__":
    sys.exit(refusal_here() or None)
