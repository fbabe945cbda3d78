"""F3D over GLX: a textured, translucent model with edges, on a grid. Each frame is a process."""
import subprocess
import tempfile

import numpy
from PIL import Image

import client


def frames(folder):
    while True:
        subprocess.run(["f3d", "torus.obj", "--dry-run", "--geometry-only", "--output=frame.png",
                        "--edges", "--grid", "--texture-base-color=tiles.png", "--opacity=0.8",
                        "--depth-peeling", "--camera-position=2,3,4",
                        f"--resolution={client.WIDTH},{client.HEIGHT}"], cwd=folder, check=True)
        yield numpy.asarray(Image.open(f"{folder}/frame.png"))


with tempfile.TemporaryDirectory() as scratch:
    Image.fromarray(client.tiles()).save(f"{scratch}/tiles.png")
    *attributes, triangles = client.torus(24, 12)
    with open(f"{scratch}/torus.obj", "w") as model:
        for keyword, rows in zip(["v", "vn", "vt"], attributes):
            for row in rows:
                print(keyword, *row, file=model)
        for corners in triangles + 1:
            print("f", *(f"{i}/{i}/{i}" for i in corners), file=model)
    client.run(frames(scratch))
