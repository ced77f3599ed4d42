"""Stop, with the reason, where the packages of requirements.lock have no ready-made builds."""

import platform
import shutil
import sys
import sysconfig


def version(text: str) -> tuple:
    return tuple(int(part) for part in text.split(".")[:2] if part.isdigit())


def obstacle(python: tuple, system: str, machine: str, release: str, compiler: bool) -> str:
    """Why the lock file cannot be installed, or "". `release` is that of macOS, or of glibc."""
    if not (3, 11) <= python <= (3, 14):
        return "they need Python 3.11 to 3.14. Name one with `make PYTHON=...`"
    if python == (3, 14) and not compiler:
        return "on Python 3.14 they need a C compiler. Install one, or use Python 3.11 to 3.13"
    if system == "Darwin":
        if machine == "arm64" and version(release) >= (14,):
            return ""
        return "on a Mac they need macOS 14 and a Python for Apple Silicon. Try environment.yml"
    if system == "Linux":
        if machine in ("x86_64", "aarch64") and version(release) >= (2, 28):
            return ""
        return "on Linux they need x86-64 or ARM64, and glibc 2.28. Try environment.yml"
    return "they need Linux or macOS. On Windows, use WSL"


if __name__ == "__main__":
    reason = obstacle(
        sys.version_info[:2],
        platform.system(),
        platform.machine(),
        platform.mac_ver()[0] or platform.libc_ver()[1],
        compiler=bool(shutil.which((sysconfig.get_config_var("CC") or "cc").split()[0])),
    )
    if reason:
        sys.exit(f"The pinned packages cannot be installed here: {reason}.")
