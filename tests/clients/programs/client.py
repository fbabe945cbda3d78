"""What the scripts here share. Each is run as

    python3 NAME_scene.py PICTURE.png [FRAMES]

It draws and reads back that many frames, saves the last, and prints the seconds of the first frame
(with the making of the context, but not the imports) and the mean of the later ones:

    first 0.412 wall 0.405 cpu
    later 0.011 wall 0.019 cpu
"""
import os
import sys
import time

import numpy
from PIL import Image

WIDTH, HEIGHT = 640, 480


def clocks():
    children = os.times()
    cpu = time.process_time() + children.children_user + children.children_system
    return numpy.array([time.perf_counter(), cpu])


def run(frames):
    """Takes a generator of pictures: arrays of RGB or RGBA bytes, from the top row."""
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    for name, repeats in ("first", 1), ("later", count - 1):
        start = clocks()
        for _ in range(repeats):
            picture = next(frames)
        if repeats > 0:
            print("{} {:.4f} wall {:.4f} cpu".format(name, *(clocks() - start) / repeats))
    Image.fromarray(numpy.ascontiguousarray(picture[..., :3])).save(sys.argv[1])


def torus(rings=48, sides=24, thickness=0.38):
    """Positions, normals, texture coordinates and triangles. It lies flat, with a radius of 1."""
    u, v = (a.ravel() for a in numpy.mgrid[0:1:(rings + 1) * 1j, 0:1:(sides + 1) * 1j])
    turn, twist = 2 * numpy.pi * u, 2 * numpy.pi * v
    centres = numpy.stack([numpy.cos(turn), 0 * u, -numpy.sin(turn)], 1)
    normals = centres * numpy.cos(twist)[:, None] + numpy.outer(numpy.sin(twist), [0, 1, 0])
    corners = numpy.arange(u.size).reshape(rings + 1, sides + 1)[:-1, :-1].reshape(-1, 1)
    triangles = (corners + [0, sides + 1, sides + 2, 0, sides + 2, 1]).reshape(-1, 3)
    floats = centres + thickness * normals, normals, numpy.stack([u, v], 1)
    return *map(numpy.float32, floats), numpy.int32(triangles)


def tiles(side=256):
    """A texture of checks over a gradient, which shows which way up it is."""
    y, x = numpy.mgrid[:side, :side] / side
    is_light = (numpy.floor(x * 16) + numpy.floor(y * 8)) % 2
    color = numpy.stack([0.9 - 0.6 * y, 0.3 + 0.6 * x, 0.3 + 0.6 * y], 2)
    return numpy.uint8(255 * color * (0.55 + 0.45 * is_light[..., None]))


def look_at(eye):
    """The pose of a camera or a light that faces the origin."""
    back = numpy.array(eye) / numpy.linalg.norm(eye)
    right = numpy.cross([0, 1, 0], back)
    right /= numpy.linalg.norm(right)
    pose = numpy.eye(4)
    pose[:3] = numpy.stack([right, numpy.cross(back, right), back, eye], 1)
    return pose


def orbit(frame):
    """Where the camera is."""
    angle = 0.5 + 0.05 * frame
    return [5 * numpy.sin(angle), 3, 5 * numpy.cos(angle)]
