import gzip
import json

from companion.build.frames import SLIDE_BYTES, frames_file


def unpacked(slide, budget, **wanted):
    data = frames_file(slide, budget, slide.illustration.defaults | wanted)
    assert len(data) <= budget
    return json.loads(gzip.decompress(data))


def test_every_15_degrees_at_every_scale(slides):
    held = unpacked(slides["d01"], SLIDE_BYTES)
    assert held["grid"]["angle"] == [str(angle) for angle in range(0, 271, 15)]
    assert len(held["grid"]["scale"]) == 7
    assert held["frames"][2 * 7 + 1] == slides["d01"].render({"angle": 30, "scale": 0.75})


def test_a_small_budget_keeps_the_default_the_ends_and_round_values(slides):
    grid = unpacked(slides["d08"], 9000, angle=255)["grid"]
    assert {"0", "60", "90", "180", "255", "270"} <= set(grid["angle"])
    assert all(int(angle) % 15 == 0 for angle in grid["angle"])
    assert grid["energy"] == ["distances", "raw"]
