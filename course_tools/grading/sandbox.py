"""Start the notebook runner under bubblewrap: no network, no view of files, no lasting writes."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import course_lib
from course_lib.checks.runner_process import (
    READY_LINE,
    RUNNER_COMMAND,
    RUNNER_ENVIRONMENT,
    STARTUP_TIMEOUT_SECONDS,
)
from course_lib.datasets import DATA_DIRECTORY

from ..errors import WorkbookError
from ..paths import EXERCISE_DIRECTORY, NOTEBOOK_DIRECTORY, PACKAGE_DIRECTORY

MAX_MEMORY_BYTES = 2 * 1024**3
MAX_SCRATCH_BYTES = 32 * 1024**2
NOBODY_ID = 65534
SYSTEM_PATHS = ["/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"]
INSTALL_ADVICE = {
    "linux": "Install bubblewrap (`sudo apt install bubblewrap`) and allow it user namespaces.",
    "win32": "Grade inside WSL 2 (`wsl --install`, then `sudo apt install bubblewrap`).",
    "darwin": "Grade in a Linux virtual machine (Lima or UTM, say) with bubblewrap installed.",
}
APPARMOR_ERROR = re.compile(r"RTM_NEWADDR|[ug]id map: Permission denied")
APPARMOR_ADVICE = """On Ubuntu 24.04, AppArmor blocks bubblewrap until its profile is loaded:

    sudo apt install apparmor-profiles
    sudo install -m 644 /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
"""


def create_sandbox_command(private_paths: Iterable[Path], data_bytes: int = 0) -> list[str]:
    """Return the runner's command after one trial. private_paths stay hidden wherever they are."""
    reason = "bubblewrap was not found"
    if sys.platform == "linux" and (bwrap := shutil.which("bwrap")):
        hidden_paths = [*private_paths, PACKAGE_DIRECTORY, EXERCISE_DIRECTORY, NOTEBOOK_DIRECTORY]
        arguments = [*_create_mount_options([*hidden_paths, Path.home()]), *_create_limit_options()]
        for create_launcher in (_create_launcher, _create_launcher_without_size_option):
            command = [
                *create_launcher(bwrap, MAX_SCRATCH_BYTES + data_bytes),
                *arguments,
                *RUNNER_COMMAND,
            ]
            trial = subprocess.run(
                command, input=b"", capture_output=True, timeout=STARTUP_TIMEOUT_SECONDS
            )
            if trial.stdout.strip() == READY_LINE:
                return command
            reason = f"bubblewrap failed: {trial.stderr.decode(errors='replace').strip()}"
            if "--size" not in reason:
                break
    advice = INSTALL_ADVICE.get(sys.platform, INSTALL_ADVICE["darwin"])
    raise WorkbookError(
        f"This machine cannot grade safely, as it has no sandbox ({reason}).\n"
        f"{APPARMOR_ADVICE if APPARMOR_ERROR.search(reason) else advice}\n"
        "On a throwaway machine only, `workbook grade --no-sandbox` runs without one."
    )


def _is_root() -> bool:
    return sys.platform == "linux" and os.getuid() == 0


def _create_launcher(bwrap: str, scratch_bytes: int) -> list[str]:
    return [bwrap, "--perms", "1777", "--size", str(scratch_bytes), "--tmpfs", "/tmp"]


def _create_launcher_without_size_option(bwrap: str, scratch_bytes: int) -> list[str]:
    """Ubuntu 22.04's bubblewrap cannot limit a tmpfs, so mount one in a private namespace first."""
    script = f'mount -t tmpfs -o size={scratch_bytes},mode=1777 tmpfs /dev/shm && exec "$@"'
    unshare = ["unshare", "--mount"] if _is_root() else ["unshare", "--mount", "--map-root-user"]
    user = (
        [] if _is_root() else ["--unshare-user", "--uid", str(NOBODY_ID), "--gid", str(NOBODY_ID)]
    )
    return [*unshare, "sh", "-c", script, "sh", bwrap, *user, "--bind", "/dev/shm", "/tmp"]


def _create_mount_options(hidden_paths: list[Path]) -> list[str]:
    """Mount Python and its libraries read-only."""
    prefixes = {sys.prefix, sys.base_prefix, str(Path(sys.executable).resolve().parents[1])}
    python_paths = [
        Path(p, name) for p in prefixes for name in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    numpy_spec = find_spec("numpy")
    assert numpy_spec and numpy_spec.origin
    library_paths = [
        Path(course_lib.__file__).parent,
        DATA_DIRECTORY,
        Path(numpy_spec.origin).parents[1],
    ]
    visible = {
        path for path in (*map(Path, SYSTEM_PATHS), *python_paths, *library_paths) if path.exists()
    }
    options = ["--dev", "/dev"]
    for path in sorted(visible):
        options += ["--dir", str(path.parent), "--ro-bind", str(path), str(path)]
    # A directory can be visible under several names, as when lib64 is a link to lib.
    masks = {
        directory / hidden.relative_to(directory.resolve())
        for hidden in (path.resolve() for path in hidden_paths if path.exists())
        for directory in visible
        if hidden.is_relative_to(directory.resolve())
    }
    for path in sorted(masks):
        if masks.isdisjoint(path.parents):
            empty_directory = ["--tmpfs", str(path), "--remount-ro", str(path)]
            options += empty_directory if path.is_dir() else ["--ro-bind", "/dev/null", str(path)]
    return [*options, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]


def _create_limit_options() -> list[str]:
    """Use new namespaces and a minimal environment, limit memory, and forbid further processes."""
    options = ["--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts"]
    options += ["--die-with-parent", "--new-session", "--cap-drop", "ALL", "--clearenv"]
    for name, value in (RUNNER_ENVIRONMENT | {"PATH": "/usr/bin:/bin", "HOME": "/tmp"}).items():
        options += ["--setenv", name, value]
    if _is_root():  # the limit on processes does not apply to root
        options += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        options += ["setpriv", f"--reuid={NOBODY_ID}", f"--regid={NOBODY_ID}", "--clear-groups"]
    return [
        *options,
        "prlimit",
        f"--as={MAX_MEMORY_BYTES}",
        "--nproc=0",
        "--core=0",
        "--nofile=256",
    ]
