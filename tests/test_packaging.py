"""The parts of a build that need no building. `.ci/run` tries the archive and the wheel."""

import ast
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

CI = Path(__file__).parents[1] / ".ci"
write_licences = runpy.run_path(str(CI / "licences.py"))["write"]


@pytest.mark.parametrize(
    ("library", "notice"),
    [
        ("pygame_ce.libs/libSDL2_mixer-2-6719e6f6.0.so.0.800.2", "sdl2_mixer"),
        ("pygame/.dylibs/libz.1.3.1.zlib-ng.dylib", "zlib"),
        ("libopusfile-0.dll", "opusfile"),
        ("VCRUNTIME140.dll", "microsoft"),
    ],
)
def test_a_library_brings_its_licence(tmp_path, library, notice):
    write_licences(tmp_path / "licences", [], [library])
    assert (tmp_path / "licences" / f"{notice}.txt").stat().st_size


def test_a_package_brings_its_licence(tmp_path):
    folder = tmp_path / "licences"
    write_licences(folder, ["fontpkg_fira_sans", "pygame.font", "json", "game.ui"], [])
    assert "Open Font License" in (folder / "fontpkg-fira-sans" / "LICENSE").read_text(
        encoding="utf-8"
    )
    assert (folder / "lgpl-2.1.txt").is_file()


@pytest.mark.parametrize("library", ["libreadline.so.8", "libzstd.so.1"])
def test_a_library_with_no_known_licence_stops_the_build(tmp_path, library):
    with pytest.raises(SystemExit, match=library):
        write_licences(tmp_path / "licences", [], [library])


def test_the_windows_program_declares_that_it_scales_itself():
    manifest = ElementTree.parse(CI / "windows.manifest")
    assert manifest.findtext(".//{*}dpiAwareness").lower().startswith("permonitorv2")


def test_the_build_is_a_folder_with_nothing_compressed():
    calls = {
        node.func.id: {word.arg: getattr(word.value, "value", None) for word in node.keywords}
        for node in ast.walk(ast.parse((CI.parent / "build.spec").read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    }
    assert (calls["EXE"]["exclude_binaries"], calls["EXE"]["upx"], calls["COLLECT"]["upx"]) == (
        True,
        False,
        False,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="a Linux menu")
def test_the_menu_entry_quotes_its_folder_and_can_be_removed(tmp_path):
    folder = shutil.copytree(CI / "linux", tmp_path / '100% "mes" $jeux')
    (folder / "cubeline.png").touch()
    environment = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    subprocess.run([folder / "add-to-menu.sh"], env=environment, check=True)
    entry = tmp_path / ".local/share/applications/cubeline.desktop"
    assert (
        rf'Exec="{tmp_path}/100%% \\"mes\\" \\$jeux/Cubeline" %f' in entry.read_text().splitlines()
    )
    subprocess.run([folder / "add-to-menu.sh", "--remove"], env=environment, check=True)
    assert not any(path.is_file() for path in (tmp_path / ".local").rglob("*"))
