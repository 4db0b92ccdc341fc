# SPDX-License-Identifier: LGPL-2.1-or-later
"""Installing the plugin, and building it into another project."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from commands import ELEMENTS, SOURCE, Changes, run

# These builds are about where files go, so they need not be fast ones.
QUICKLY = ["-Doptimization=0", "-Ddebug=false"]

APPLICATION = """
#include <gst/gst.h>

GST_PLUGIN_STATIC_DECLARE (glass);

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  GST_PLUGIN_STATIC_REGISTER (glass);

  GstElement *pipeline = gst_parse_launch (
      "glasstestsrc num-buffers=1 ! glassfilter label=Static ! fakesink", NULL);

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  g_print ("%s", GST_MESSAGE_TYPE_NAME (gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR)));
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return 0;
}
"""


def clone(folder: Path) -> Path:
    if not (SOURCE / ".git").exists():
        pytest.skip("the sources are not a git clone")
    run("git", "clone", "--quiet", SOURCE, folder)
    return folder


@pytest.fixture
def user(tmp_path: Path) -> Changes:
    """Someone who knows nothing of the build. The registry is a copy only to save time."""
    run("gst-inspect-1.0", "glass")
    return {"HOME": tmp_path, "GST_REGISTRY": shutil.copy(os.environ["GST_REGISTRY"], tmp_path),
            "GST_PLUGIN_PATH": None, "XDG_DATA_HOME": None}


def file_of(plugin: str, user: Changes) -> Path:
    return Path(re.findall(r"Filename +(.*)", run("gst-inspect-1.0", plugin, env=user))[0])


def check_installation(prefix: Path, user: Changes) -> None:
    assert "--backdrop" in run(prefix / "bin/glass-compare", "--help", env=user)
    assert "--scene-file" in run(prefix / "bin/glass-render", "--help", env=user)
    assert (prefix / "share/man/man1/glass-render.1").exists()
    assert (prefix / "share/man/man1/glass-compare.1").exists()
    for element in ELEMENTS:
        assert file_of(element, user) == file_of("glass", user)
    scenes = sorted(prefix.glob("share/glassfilter/scenes/*.scene"))
    assert "tour.scene" in [scene.name for scene in scenes]
    for scene in scenes:
        run(*"gst-launch-1.0 videotestsrc num-buffers=1 ! glassfilter".split(),
            f"scene-file={scene}", "!", "fakesink", env=user)


@pytest.fixture(scope="module")
def installed(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """One build of a release, installed under `root` and for one user, and then deleted."""
    folder = tmp_path_factory.mktemp("installed")
    cloned = clone(folder / "clone")
    run("meson", "setup", "build", "-Dauto_features=disabled", cwd=cloned)
    run("meson", "dist", "-C", "build", "--no-tests", "--formats=gztar", cwd=cloned)
    run("tar", "xf", *cloned.glob("build/meson-dist/*.tar.gz"), cwd=folder)
    shutil.rmtree(cloned)

    sources = next(folder.glob("glassfilter-*"))
    run("meson", "setup", "build", "-Dtests=disabled", "-Dexamples=disabled", *QUICKLY,
        "-Dpackage-name=Our Glass", "-Dpackage-origin=https://example.com/glass", cwd=sources)
    run("meson", "install", "-C", "build", cwd=sources, env={"DESTDIR": folder / "root"})
    run("meson", "configure", "build", f"--prefix={folder}/.local", cwd=sources)
    run("meson", "install", "-C", "build", cwd=sources)
    shutil.rmtree(sources)
    return folder


def test_a_release_installs_beside_gstreamers_own_plugins(installed: Path, user: Changes) -> None:
    plugins = installed / "root" / file_of("coreelements", user).resolve().parent.relative_to("/")
    user = {**user, "GST_PLUGIN_PATH": plugins}
    assert file_of("glass", user).parent == plugins
    page = run("gst-inspect-1.0", "glass", env=user)
    assert re.search(r"Binary package +Our Glass\n.*Origin URL +https://example.com/glass\n", page)
    check_installation(installed / "root/usr/local", user)


def test_a_release_installs_for_one_user(installed: Path, user: Changes) -> None:
    user = {**user, "HOME": installed}
    assert file_of("glass", user).is_relative_to(installed / ".local")
    check_installation(installed / ".local", user)


def configure(folder: Path, *options: str) -> Path:
    """Returns the folder that the plugin would be installed in."""
    run("meson", "setup", folder, SOURCE, "-Dauto_features=disabled", *options)
    installed = json.loads((folder / "meson-info/intro-installed.json").read_text())
    return Path(installed[str(folder / "gst/libgstglass.so")]).parent


@pytest.mark.parametrize("prefix", ["/usr", "/usr/local", "/home/ada/.local"])
def test_libdir_decides_where_the_plugin_goes(prefix: str, tmp_path: Path) -> None:
    plugins = configure(tmp_path, f"--prefix={prefix}", "--libdir=lib/mine")
    assert plugins == Path(prefix, "lib/mine/gstreamer-1.0")


def test_a_cross_build_installs_under_its_prefix(tmp_path: Path) -> None:
    (tmp_path / "cross.ini").write_text(
        f"[binaries]\nc = 'cc'\nstrip = 'strip'\n"
        f"pkgconfig = '{os.environ.get('PKG_CONFIG', 'pkg-config')}'\n"
        "[host_machine]\nsystem = 'linux'\ncpu_family = 'aarch64'\ncpu = 'aarch64'\n"
        "endian = 'little'\n")
    plugins = configure(tmp_path / "build", f"--cross-file={tmp_path}/cross.ini",
                        f"-Dpkg_config_path={os.environ.get('PKG_CONFIG_PATH', '')}")
    assert plugins == Path("/usr/local/lib/gstreamer-1.0")


@pytest.fixture(scope="module")
def app(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A project that has this one as a static subproject, built as docs/embedding.md says."""
    folder = tmp_path_factory.mktemp("app")
    manual = (SOURCE / "docs/embedding.md").read_text(encoding="utf-8")
    clone(folder / "subprojects/glassfilter")
    (folder / "app.c").write_text(APPLICATION)
    (folder / "meson.build").write_text(re.findall(r"```meson\n(.*?)```", manual, re.DOTALL)[0])
    run("meson", "setup", "build", *QUICKLY, f"--prefix={folder}/usr", "--libdir=lib", cwd=folder)
    run("meson", "install", "-C", "build", cwd=folder)
    return folder


def test_a_subproject_links_the_plugin_in(app: Path, user: Changes) -> None:
    assert run(app / "build/app", env=user) == "eos"


def test_the_installed_static_plugin_links_through_pkg_config(app: Path, user: Changes) -> None:
    search = f"{app}/usr/lib/gstreamer-1.0/pkgconfig:{os.environ.get('PKG_CONFIG_PATH', '')}"
    run("sh", "-c", "cc app.c $(${PKG_CONFIG:-pkg-config} --cflags --libs gstglass) $LDFLAGS",
        cwd=app, env={"PKG_CONFIG_PATH": search})
    assert run(app / "a.out", env=user) == "eos"
