"""Reads the dataset in the current folder by the rules of each of three readers, and checks that
every depth lands on a box of sides 1, 0.5 and 0.75 about the origin.

With the argument `nerf`, it is the manual's dataset. Without, it is only a transforms.json.
"""
import json
import math
import os
import sys

import numpy as np
from PIL import Image

HALF_SIDES = np.array([0.5, 0.25, 0.375])
DEPTH_ERROR = 0.001  # a level of the PNG


def load(path):
    with open(path) as file:
        return json.load(file)


def pixels(path):
    return np.array(Image.open(path))


def undistort(seen, k1, k2, k3, p1, p2):
    x, y = seen
    for _ in range(100):
        r2 = x * x + y * y
        radial = 1 + k1 * r2 + k2 * r2**2 + k3 * r2**3
        x, y = ((seen[0] - 2 * p1 * x * y - p2 * (r2 + 2 * x * x)) / radial,
                (seen[1] - 2 * p2 * x * y - p1 * (r2 + 2 * y * y)) / radial)
    return x, y


def distance_to_box(points):
    return np.abs((np.abs(points) - HALF_SIDES).max(axis=1))


def check_view(picture, depth, frame, intrinsics, terms=(0, 0, 0, 0, 0), centre=0.5, error=0):
    assert picture.shape == depth.shape + (4,)
    fx, fy, cx, cy = intrinsics
    row, column = np.nonzero(depth)
    assert len(row) > 300
    x, y = undistort(((column + centre - cx) / fx, (row + centre - cy) / fy), *terms)
    z = depth[row, column]
    pose = np.array(frame["transform_matrix"])
    points = np.stack([x * z, -y * z, -z], axis=1) @ pose[:3, :3].T + pose[:3, 3]
    off = distance_to_box(points)
    # Through a distortion, a pixel on an edge may have what is a quarter of a pixel away each way.
    on_edges = 0.36 * z.max() / fx if any(terms) else 0
    assert np.quantile(off, 0.9) <= DEPTH_ERROR + error, np.quantile(off, 0.9)
    assert off.max() <= DEPTH_ERROR + error + on_edges, off.max()

    # The alpha is the mask, with no shadow in it.
    padded = np.pad(depth > 0, 1)
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3))
    assert (picture[~around.any(axis=(2, 3)), 3] == 0).all()
    assert (picture[around.all(axis=(2, 3)), 3] == 255).all()


def read_as_nerf():
    """So does nerfstudio's blender-data, but for the half pixel."""
    splits = [load(f"transforms_{split}.json") for split in ("train", "val", "test")]
    places = set()
    for split in splits:
        for frame in split["frames"]:
            picture = pixels(frame["file_path"] + ".png")
            height, width = picture.shape[:2]
            focal = width / 2 / math.tan(splits[-1]["camera_angle_x"] / 2)
            depth = pixels(frame["depth_file_path"]) / 1000
            assert 2 < depth[depth > 0].min() and depth.max() < 6  # its near and far
            intrinsics = (focal, focal, width / 2, height / 2)
            check_view(picture, depth, frame, intrinsics)
            # Its rays go through the pixels' corners.
            check_view(picture, depth, frame, intrinsics, centre=0, error=0.71 * depth.max() / focal)
            places.add(str(frame["transform_matrix"]))
    assert len(places) == sum(len(split["frames"]) for split in splits)


def read_as_nerfstudio(name):
    """What the top of the file has overrules the frames, and no extension is added."""
    top = load(name)
    assert top.get("camera_model", "OPENCV") == "OPENCV"
    terms = ("k1", "k2", "k3", "p1", "p2")
    for frame in top["frames"]:
        lens = {**frame, **top}
        distortion = top if any(term in top for term in terms) else frame
        picture = pixels(frame["file_path"])
        assert picture.shape[:2] == (lens["h"], lens["w"])
        check_view(picture, pixels(frame["depth_file_path"]) * 1e-3, frame,
                   [lens[key] for key in ("fl_x", "fl_y", "cx", "cy")],
                   [distortion.get(term, 0) for term in terms])


def read_as_instant_ngp(name):
    """A frame overrules the top of the file, and a centre needs its size beside it."""
    top = load(name)
    for frame in top["frames"]:
        path = frame["file_path"]
        picture = pixels(path if os.path.splitext(path)[1] else path + ".png")
        height, width = picture.shape[:2]
        focal = frame if "fl_x" in frame else top
        centre = frame if "cx" in frame else top
        lens = {"k1": 0, "k2": 0, "p1": 0, "p2": 0, **top, **frame}
        check_view(picture, pixels(frame["depth_path"]) * top["integer_depth_scale"], frame,
                   (focal["fl_x"], focal["fl_y"], centre["cx"] / centre["w"] * width,
                    centre["cy"] / centre["h"] * height),
                   (lens["k1"], lens["k2"], 0, lens["p1"], lens["p2"]))


read_as_nerfstudio("transforms.json")
read_as_instant_ngp("transforms.json")
if sys.argv[1:] == ["nerf"]:
    read_as_nerf()
    for split_name in ("train", "val", "test"):
        read_as_instant_ngp(f"transforms_{split_name}.json")
    cloud = np.loadtxt("cloud.xyz")
    assert len(cloud) > 300 and distance_to_box(cloud).max() <= DEPTH_ERROR
