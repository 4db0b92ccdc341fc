# SPDX-License-Identifier: LGPL-2.1-or-later
"""glass-render keeps the picture as it is given, or names what it cannot keep."""

import os
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

from commands import attempt, run
from media import (H264, HLG, NOISE, VIDEO, check_picture, decode, ffmpeg, hdr, make, pictures,
                   pictures_of_each, probe, sound_lag_s, times_s)
from rendering import GLASS, NO_GLASS, PROGRAM, render

P3_FULL = "-pix_fmt yuvj420p -colorspace smpte170m -color_primaries smpte432 -color_trc bt709"
PRORES = "-c:v prores_ks -vf setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709"
RAMP = "-f lavfi -i color=s=256x64:r=10:d=0.2,format=yuv420p,geq=lum=16+X*0.85:cb=128:cr=128"

CLIPS = {
    "two-sounds.mp4": f"{VIDEO} {NOISE} -map 0 -map 1 -map 1 {H264}",
    "variable-rate.mp4": f"{VIDEO} -vf select='lt(mod(n,5),2)' -fps_mode vfr {H264}",
    "late-sound.mkv": f"{VIDEO} -itsoffset 0.2 {NOISE} -c:v ffv1 -c:a flac",
    "odd.webm": f"{VIDEO} {NOISE} -s 321x181 -c:v libvpx -deadline realtime -c:a libvorbis",
    "mjpeg.avi": f"{VIDEO} {NOISE} -c:v mjpeg -q:v 2 -c:a pcm_s16le",
    "lossless.nut": f"{VIDEO} -c:v ffv1",
    "untagged-hd.mp4": f"{VIDEO} -s 1280x720 -frames:v 2 {H264}",
    "full-range.mov": f"{VIDEO} {H264} {P3_FULL} -movflags write_colr",
    "hlg.mp4": f"{VIDEO} {H264} {HLG}",
}


def check_colour(source: Path, result: Path) -> None:
    before, after = probe(source, "v")[0], probe(result, "v")[0]
    if before["pix_fmt"].startswith("yuv"):
        for tag in "pix_fmt", "color_range", "color_space", "color_primaries", "color_transfer":
            # BT.601's matrix has two names, and H.264 is limited unless it says otherwise.
            tags = [stream.get(tag, "tv").replace("bt470bg", "smpte170m")
                    for stream in (before, after) if tag in before]
            assert tags[:1] == tags[1:], tag


@pytest.mark.parametrize("name", CLIPS)
def test_picture_colour_time_and_sound_are_kept(name: str, tmp_path: Path) -> None:
    source, result = make(tmp_path, name, CLIPS[name]), tmp_path / "out.mp4"
    assert "cut short" not in render(source, result, *GLASS)

    check_picture(source, result)
    check_colour(source, result)
    assert times_s(result) == pytest.approx(times_s(source), abs=0.001)
    assert len(probe(result, "a")) == len(probe(source, "a"))
    if probe(source, "a"):
        assert abs(sound_lag_s(source, result)) < 0.004


@pytest.mark.parametrize("options, name, codec, pixels, warning", [
    (f"{PRORES} -pix_fmt yuv422p10le", "out.MOV", "prores", "yuv422p10le", ""),
    (f"{PRORES} -pix_fmt yuv422p10le", "out.mkv", "h264", "yuv422p10le", ""),
    (f"{PRORES} -pix_fmt yuv422p10le", "out.mp4", "h264", "yuv420p", "to 8 bits, from 4:2:2"),
    (f"{PRORES} -pix_fmt yuva444p10le", "out.mov", "prores", "yuva444p1.le", "from 12 to 10 bits"),
    (f"{H264} {HLG}", "out.webm", "vp9", "yuv420p10le", ""),
])
def test_the_name_chooses_the_format(options: str, name: str, codec: str, pixels: str, warning: str,
                                     tmp_path: Path) -> None:
    source, result = make(tmp_path, "in.mov", f"{VIDEO} -frames:v 2 {options}"), tmp_path / name
    warnings = render(source, result, *GLASS)
    before, after = probe(source, "v")[0], probe(result, "v")[0]
    assert after["codec_name"] == codec and re.fullmatch(pixels, after["pix_fmt"])
    assert all(after[tag] == before[tag] for tag in ("color_space", "color_transfer"))
    assert warning in warnings if warning else "video goes" not in warnings
    check_picture(source, result)


@pytest.mark.parametrize("pixels, chroma, kept", [("yuv411p", "4:1:1", "yuv422p"),
                                                  ("yuv440p", "4:4:0", "yuv444p")])
def test_chroma_is_kept_on_both_axes(pixels: str, chroma: str, kept: str, tmp_path: Path) -> None:
    source = make(tmp_path, "in.nut", f"{VIDEO} -frames:v 2 -c:v ffv1 -pix_fmt {pixels}")
    assert render(source, tmp_path / "out.mkv") == ""
    assert probe(tmp_path / "out.mkv", "v")[0]["pix_fmt"] == kept
    assert f"from {chroma} to 4:2:0" in render(source, tmp_path / "out.mp4")


def test_prores_keeps_its_levels(tmp_path: Path) -> None:
    ramp = "-f lavfi -i color=s=876x16:d=0.04,format=yuv422p10le,geq=lum=64+X:cb=512:cr=512"
    render(make(tmp_path, "in.mov", f"{ramp} {PRORES} -q:v 1"), tmp_path / "out.mov", *NO_GLASS)
    luma = decode("<u2", "-i", tmp_path / "out.mov", "-f", "rawvideo")[:876]
    assert len(set(luma)) > 800 and np.abs(luma - np.arange(64, 940)).max() <= 2


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_rotation_tag_is_applied_once(degrees: int, tmp_path: Path) -> None:
    clip = make(tmp_path, "in.mp4", f"{VIDEO} -frames:v 2 {H264}")
    source, result = tmp_path / "turned.mp4", tmp_path / "out.mp4"
    if "-display_rotation" in run("ffmpeg", "-v", "error", "-h", "full"):
        ffmpeg(f"-display_rotation {degrees} -i", clip, "-c", "copy", source)
    else:
        ffmpeg("-i", clip, "-c", "copy", "-metadata:s:v", f"rotate={degrees}", source)
    render(source, result, *GLASS)
    assert probe(result, "v")[0]["width"] == (320 if degrees == 180 else 180)
    check_picture(source, result)


@pytest.mark.parametrize("encoder", ["libx264", "libx265"])
@pytest.mark.parametrize("tags", [f"{P3_FULL} -movflags write_colr", "-pix_fmt yuvj420p"])
def test_the_range_is_the_streams(encoder: str, tags: str, tmp_path: Path) -> None:
    source = make(tmp_path, "in.mov", f"{RAMP} -c:v {encoder} -preset ultrafast {tags}")
    results = tmp_path / "out.mp4", tmp_path / "out.png"
    for result in results:
        render(source, result, *NO_GLASS)
    before, *after = pictures_of_each([source, *results], 256, 64, 1)
    assert np.abs(np.array(after) - before).max() <= 3
    assert probe(tmp_path / "out.mp4", "v")[0]["color_range"] == "pc"


@pytest.mark.parametrize("order", ["tff", "bff"])
@pytest.mark.parametrize("source_name, codec, name", [
    ("in.ts", "mpeg2video -q:v 3", "out.mp4"), ("in.ts", "libx264", "out.mkv"),
    ("in.mov", "prores_ks -pix_fmt yuv422p10le", "out.mov"), ("in.mkv", "ffv1", "out.mp4")])
def test_the_order_of_the_fields_is_kept(order: str, source_name: str, codec: str, name: str,
                                         tmp_path: Path) -> None:
    source = make(tmp_path, source_name, "-f lavfi -i testsrc2=s=320x192:r=50:d=0.4 "
                  f"-vf interlace=scan={order} -flags +ildct+ilme -c:v {codec}")
    render(source, tmp_path / name, *GLASS)
    assert {(frame["interlaced_frame"], frame["top_field_first"])
            for frame in probe(tmp_path / name, "v", "frames")} == {(1, order == "tff")}
    assert probe(tmp_path / name, "v")[0]["field_order"][0] == order[0]
    check_picture(source, tmp_path / name)


@pytest.mark.parametrize("name", ["out.mp4", "out.mov", "out.mkv", "out.webm"])
def test_hdr10_metadata_is_kept(name: str, tmp_path: Path) -> None:
    source = make(tmp_path, "in.mp4",
                  f"{VIDEO} -frames:v 2 {hdr('smpte2084')} -c:v libx265 "
                  "-x265-params log-level=none:max-cll=812,97:master-display="
                  "G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(40000000,50)")
    render(source, tmp_path / name)
    found = {key: value for side in probe(tmp_path / name, "v")[0].get("side_data_list", []) +
             probe(tmp_path / name, "v", "frames")[0].get("side_data_list", [])
             for key, value in side.items()}
    assert [float(Fraction(found[key])) for key in ("max_luminance", "min_luminance", "red_x",
            "max_content", "max_average")] == pytest.approx([4000, 0.005, 0.68, 812, 97])


@pytest.mark.parametrize("source_name", ["in.mkv", "in.mp4"])
@pytest.mark.parametrize("name", ["out.mp4", "out.mkv", "out.webm", "out.png"])
def test_the_containers_aspect_wins(source_name: str, name: str, tmp_path: Path) -> None:
    narrow = make(tmp_path, "narrow.mkv", f"{VIDEO} -frames:v 2 -vf setsar=1/2 {H264}")
    ffmpeg("-i", narrow, "-c", "copy", "-aspect", "4:3", tmp_path / source_name)
    render(tmp_path / source_name, tmp_path / name)
    assert probe(tmp_path / name, "v")[0]["display_aspect_ratio"] == "4:3"


def test_an_odd_side_loses_a_pixel_only_where_it_must(tmp_path: Path) -> None:
    source = make(tmp_path, "in.mkv", f"{VIDEO} -frames:v 2 -s 321x181 -c:v ffv1")
    assert "321x181 to 320x180" in render(source, tmp_path / "out.mp4")
    assert render(source, tmp_path / "out.webm") == ""
    assert probe(tmp_path / "out.webm", "v")[0]["width"] == 321


@pytest.mark.parametrize("name", ["out.mov", "out.mkv", "out.webm", "out.png"])
def test_alpha_is_kept(name: str, tmp_path: Path) -> None:
    source = make(tmp_path, "in.webm", f"{VIDEO} -frames:v 2 -vf format=yuva420p,lutyuv=a=100 "
                                       "-c:v libvpx-vp9 -deadline realtime -cpu-used 8")
    assert render(source, tmp_path / name) == ""
    decoder = ["-c:v", "libvpx-vp9"] if name == "out.webm" else []
    rgba = decode("u1", *decoder, "-i", tmp_path / name, "-pix_fmt", "rgba", "-f", "rawvideo")
    assert rgba[3::4] == pytest.approx(100, abs=2)
    assert "without its transparency" in render(source, tmp_path / "out.mp4")


def test_a_pictures_transparency_stays_in_a_picture(tmp_path: Path) -> None:
    Image.new("RGBA", (64, 64), (200, 60, 40, 99)).save(tmp_path / "in.png")
    assert render(tmp_path / "in.png", tmp_path / "out.png", *NO_GLASS) == ""
    assert Image.open(tmp_path / "out.png").getpixel((9, 9)) == (200, 60, 40, 99)
    assert "transparency" in render(tmp_path / "in.png", tmp_path / "out.mp4", "--to", "0.1")


def test_a_picture_is_converted_from_its_profile(tmp_path: Path) -> None:
    """The profile is sRGB's with red and blue swapped."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    for name in "in.png", "in.jpg", "in.tif":
        Image.new("RGB", (64, 64), (200, 60, 40)).save(tmp_path / name, icc_profile=swapped)
        for result in tmp_path / "out.png", tmp_path / "out.jpg", tmp_path / "out.mp4":
            render(tmp_path / name, result, *NO_GLASS, "--still-duration", "0.1")
            assert pictures(result, 64, 64)[0, 9, 9] == pytest.approx([40, 60, 200], abs=3)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation(orientation: int, tmp_path: Path) -> None:
    stored = Image.new("RGB", (64, 96))
    stored.paste((255, 255, 255), (0, 0, 32, 32))
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored.save(tmp_path / "in.jpg", exif=exif)
    upright = np.asarray(ImageOps.exif_transpose(Image.open(tmp_path / "in.jpg")), float)
    stored.save(tmp_path / "in.webp", exif=exif.tobytes()[6:], lossless=True)
    for name in "in.jpg", "in.webp":
        render(tmp_path / name, tmp_path / "out.png", *NO_GLASS)
        assert np.abs(np.asarray(Image.open(tmp_path / "out.png")) - upright).mean() < 1, name


@pytest.mark.parametrize("primaries, to_bt709", [("bt2020", (1.6605, -0.5876 - 0.0728)),
                                                 ("smpte432", (1.2249, -0.2249))])
def test_an_hdr_still_goes_by_its_primaries(primaries: str, to_bt709: tuple[float, float],
                                            tmp_path: Path) -> None:
    """PQ's signals of 0.4020 and 0.2997 are 33.2 and 10 cd/m2."""
    colour = "color=s=64x64:d=0.04,format=gbrp12le,geq=r=4095*0.402:g=4095*0.2997:b=4095*0.2997"
    source = make(tmp_path, "in.mkv", f"-f lavfi -i {colour} {hdr('smpte2084', primaries)} "
                                      "-pix_fmt gbrp12le -colorspace rgb -c:v ffv1")
    render(source, tmp_path / "out.png", *NO_GLASS)
    red = (to_bt709[0] * 33.2 + to_bt709[1] * 10) / 203
    assert pictures(tmp_path / "out.png", 64, 64)[0, 9, 9, 0] == pytest.approx(
        255 * (1.055 * red ** (1 / 2.4) - 0.055), abs=2)


@pytest.mark.parametrize("name", ["in.avif", "in.heic"])
def test_heif_is_drawn_or_named(name: str, tmp_path: Path) -> None:
    picture = make(tmp_path, "in.png", f"{VIDEO} -frames:v 1")
    if attempt("heif-enc", "-q", "90", *["--avif"] * name.endswith("avif"), picture, "-o",
               tmp_path / name).returncode != 0:
        pytest.skip(f"heif-enc cannot write {name}")
    done = attempt(PROGRAM, tmp_path / name, tmp_path / "out.png", *GLASS)
    if name == "in.heic" and done.returncode != 0:
        assert "HEIF" in done.stderr and "convert it" in done.stderr
    else:
        check_picture(picture, tmp_path / "out.png")


def test_an_animated_png_is_a_video(tmp_path: Path) -> None:
    render(make(tmp_path, "in.png", f"{VIDEO} -f apng"), tmp_path / "out.mp4")
    assert times_s(tmp_path / "out.mp4") == pytest.approx(np.arange(12) / 20)


def test_a_change_of_size_is_scaled_to_fit(tmp_path: Path) -> None:
    parts = [make(tmp_path, f"{i}.ts", f"-f lavfi -i color=white:s={size}:r=10:d=0.5 {H264} "
                                       f"-output_ts_offset {i / 2}").read_bytes()
             for i, size in enumerate(["128x64", "96x96"])]
    (tmp_path / "in.ts").write_bytes(b"".join(parts))
    assert "128x64 to 96x96" in render(tmp_path / "in.ts", tmp_path / "out.mp4", *NO_GLASS)
    widths = (pictures(tmp_path / "out.mp4", 128, 64)[:, 32, :, 1] > 128).sum(axis=1)
    assert list(widths) == [128] * 5 + [64] * 5


def test_a_gif_is_a_video(tmp_path: Path) -> None:
    frames = [Image.new("RGB", (64, 48), (50 * i, 100, 50)) for i in range(4)]
    frames[0].save(tmp_path / "in.gif", save_all=True, append_images=frames[1:], loop=0,
                   duration=[100, 300, 50, 500])
    render(tmp_path / "in.gif", tmp_path / "out.mp4", *NO_GLASS)
    assert times_s(tmp_path / "out.mp4") == pytest.approx([0, 0.1, 0.4, 0.45])
    assert float(probe(tmp_path / "out.mp4", "v")[0]["duration"]) == pytest.approx(0.95)
    assert pictures(tmp_path / "out.mp4", 64, 48)[:, 0, 0, 0] == pytest.approx([0, 50, 100, 150],
                                                                               abs=3)
    render(tmp_path / "in.gif", tmp_path / "out.png", *NO_GLASS, "--at", "0.39")
    assert list(pictures(tmp_path / "out.png", 64, 48)[0, 0, 0]) == [50, 100, 50]


@pytest.mark.parametrize("mode, orientation", [("RGB", 6), ("CMYK", 1)])
def test_a_jpeg_is_upright_and_in_its_colours(mode: str, orientation: int, tmp_path: Path) -> None:
    upright = Image.new("RGB", (64, 96), (200, 60, 40))
    upright.paste((40, 60, 200), (0, 48, 64, 96))
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = upright.rotate(90, expand=True) if orientation == 6 else upright
    stored.convert(mode).save(tmp_path / "in.jpg", exif=exif, quality=98)
    for result in tmp_path / "out.png", tmp_path / "out.mp4":
        render(tmp_path / "in.jpg", result, *NO_GLASS, "--still-duration", "0.1")
        assert probe(result, "v")[0]["height"] == 96
        assert np.median(np.abs(pictures(result, 64, 96) - np.asarray(upright))) <= 2
    assert len(times_s(tmp_path / "out.mp4")) == 6


@pytest.mark.parametrize("name", ["iphone-camera.mov", "rotated.mp4", "android-slow-motion.mp4"])
def test_real_files(name: str, tmp_path: Path) -> None:
    source, result = Path(os.environ["GLASS_EVIDENCE_DIR"], "videos", name), tmp_path / "out.mp4"
    if not source.exists():
        pytest.skip("there is no evidence folder")
    render(source, result, "--set", "rectangle=100,100,400,400", "--set", "dark=true")
    check_picture(source, result)
    check_colour(source, result)
    assert times_s(result) == pytest.approx(times_s(source), abs=0.001)
    assert probe(result, "v")[0].get("sample_aspect_ratio", "1:1") == "1:1"


@pytest.mark.parametrize("name, options", [
    ("in.png", "-vf setsar=1/2"), ("in.jpg", "-vf setsar=2"),
    ("in.tif", ""), ("in.tif", "-pix_fmt rgba"), ("in.ico", "-map 0 -map 0 -s:0 16x9 -c:v png "
                                                            "-pix_fmt rgba")])
def test_other_pictures_are_read_at_their_full_size(name: str, options: str,
                                                    tmp_path: Path) -> None:
    source = make(tmp_path, name, f"-f lavfi -i testsrc2=s=160x90:r=1:d=1 {options}")
    render(source, tmp_path / "out.png", *NO_GLASS)
    assert probe(tmp_path / "out.png", "v")[0]["width"] == 160
