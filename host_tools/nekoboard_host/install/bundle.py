"""The firmware as it goes on the board."""

import re
import subprocess
import tempfile
from pathlib import Path, PurePosixPath

import mpy_cross

from nekoboard_host.base import firmware
from nekoboard_host.base.errors import Problem
from nekoboard_host.install import type_imports

_INIT = "nekoboard/__init__.py"
_UNPACK = Path(__file__).parent / "onboard" / "unpack.py"
_MACHINE_CODE = re.compile(rb"^\s*@micropython\.(viper|native)\b", re.MULTILINE)


def build() -> dict[str, bytes]:
    """Every file, by its path on the board."""
    return packed({name: path.read_bytes() for name, path in firmware.files().items()})


def packed(sources: dict[str, bytes]) -> dict[str, bytes]:
    """The bytecode goes in one file, each module after its length: see onboard/unpack.py."""
    files, modules, places = {}, bytearray(), {}
    for name, content in compiled({name: text for name, text in sources.items() if name != _INIT}).items():
        path = PurePosixPath("/", *name.split("/")[1:])
        if name.endswith(".mpy"):
            places[str(path)] = len(modules)
            modules += len(content).to_bytes(4, "little") + content
        else:
            files[name] = content
            places[str(path)] = "loose"
        places[str(path.parent)] = "folder"
    init = b"\n".join([sources[_INIT], _UNPACK.read_bytes(), f"__path__ = _mounted({places})".encode()])
    return files | compiled({_INIT: init}) | {"nekoboard/modules": bytes(modules)}


def compiled(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Bytecode, but for main.py, which MicroPython wants as source.

    Modules with machine code stay source too. The board then compiles them for its own release of
    MicroPython, and the simulator, which cannot run Xtensa code, boots the very same files.
    """
    try:
        files, lean = {}, type_imports.removed_from(sources)
    except SyntaxError as error:
        raise _uncompiled(str(error.filename), str(error)) from None
    with tempfile.TemporaryDirectory() as folder:
        for name, source in sources.items():
            if name == "main.py" or _MACHINE_CODE.search(source):
                files[name] = source
            else:
                files[name.removesuffix(".py") + ".mpy"] = _bytecode(
                    name, lean[name], Path(folder, "module.py")
                )
    return files


def _bytecode(name: str, source: bytes, scratch: Path) -> bytes:
    scratch.write_bytes(source)
    compiler = mpy_cross.run("-s", name, str(scratch), stderr=subprocess.PIPE, text=True)
    _, complaint = compiler.communicate()
    if compiler.returncode:
        raise _uncompiled(name, complaint)
    return scratch.with_suffix(".mpy").read_bytes()


def _uncompiled(name: str, complaint: str) -> Problem:
    return Problem(f"{name} does not compile, so the board was not touched:\n{complaint.strip()}")
