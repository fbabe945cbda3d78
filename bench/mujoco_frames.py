"""tests/clients/mujoco_frames.cpp, as people write it with MuJoCo's Python package.

    python3 mujoco_frames.py MODEL WIDTHxHEIGHT FRAMES COLOR.png
"""
import statistics
import sys
import time

import mujoco
from OpenGL import GL
from PIL import Image

STEPS_BETWEEN_FRAMES = 8

path, size, frames, picture = sys.argv[1:]
width, height = map(int, size.split("x"))
model = mujoco.MjModel.from_xml_path(path)
model.vis.global_.offwidth, model.vis.global_.offheight = width, height
data = mujoco.MjData(model)
times = []
with mujoco.Renderer(model, height, width) as renderer:
    for _ in range(int(frames)):
        mujoco.mj_step(model, data, STEPS_BETWEEN_FRAMES)
        start = time.perf_counter()
        renderer.update_scene(data)
        color = renderer.render()
        times.append(time.perf_counter() - start)
    print(GL.glGetString(GL.GL_RENDERER).decode())
Image.fromarray(color).save(picture)
print(f"{1000 * statistics.median(times):.2f} ms")
