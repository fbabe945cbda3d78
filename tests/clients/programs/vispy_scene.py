"""VisPy in Qt's window: a lit mesh, an image, translucent markers and a line."""
import numpy
from vispy import scene
from vispy.visuals import transforms

import client


def frames():
    canvas = scene.SceneCanvas(size=(client.WIDTH, client.HEIGHT), bgcolor="#1a1f29", app="pyqt5")
    view = canvas.central_widget.add_view()
    view.camera = scene.TurntableCamera(up="y", fov=45, distance=6)
    image = scene.Image(client.tiles(), interpolation="bilinear", parent=view.scene)
    image.transform = transforms.STTransform(scale=[1 / 64] * 2, translate=[-2, -2, -1.6])
    positions, normals, _, triangles = client.torus(24, 12)
    scene.Mesh(positions, triangles, color="orange", shading="smooth", parent=view.scene)
    scene.Markers(pos=positions[::5] * 1.4, size=14, face_color=(0.3, 0.6, 1, 0.6),
                  parent=view.scene)
    scene.Line(numpy.float32(positions[::13] * 1.7 + normals[::13] * 0.1), parent=view.scene)
    while True:
        view.camera.azimuth += 3
        yield canvas.render()


client.run(frames())
