"""pyrender over PYOPENGL_PLATFORM: textured and translucent materials, edges and shadows."""
import itertools

import numpy
import pyrender

import client

numpy.infty = numpy.inf  # pyrender still uses this name, which NumPy 2 dropped


def mesh(positions, normals, uvs, triangles, **material):
    surface = pyrender.MetallicRoughnessMaterial(metallicFactor=0.1, roughnessFactor=0.5,
                                                 **material)
    return pyrender.Mesh([pyrender.Primitive(positions, normals, texcoord_0=uvs, indices=triangles,
                                             material=surface)])


def frames():
    renderer = pyrender.OffscreenRenderer(client.WIDTH, client.HEIGHT)
    scene = pyrender.Scene(bg_color=[0.1, 0.12, 0.16], ambient_light=[0.15] * 3)
    square = numpy.array([[0, 0], [0, 1], [1, 1], [1, 0]], float)
    scene.add(mesh(numpy.insert(square * 6 - 3, 1, -0.9, 1), [[0, 1, 0]] * 4, square,
                   [[0, 1, 2], [0, 2, 3]], baseColorFactor=[0.7, 0.7, 0.7, 1.0]))
    scene.add(mesh(*client.torus(), baseColorTexture=client.tiles()))
    positions, *rest = client.torus(16, 8)
    scene.add(mesh(positions * 0.6 + [0.6, 0.9, 0.8], *rest, alphaMode="BLEND",
                   baseColorFactor=[0.2, 0.5, 1.0, 0.5]))
    scene.add(mesh(positions * 0.5 + [-1.6, 0.6, 0.6], *rest, wireframe=True))
    scene.add(pyrender.DirectionalLight(intensity=2), pose=client.look_at([-3, 6, 2]))
    scene.add(pyrender.SpotLight(intensity=30, outerConeAngle=0.6), pose=client.look_at([3, 4, -1]))
    camera = scene.add(pyrender.PerspectiveCamera(yfov=0.8))
    flags = pyrender.RenderFlags.SHADOWS_DIRECTIONAL | pyrender.RenderFlags.SHADOWS_SPOT
    for frame in itertools.count():
        scene.set_pose(camera, client.look_at(client.orbit(frame)))
        yield renderer.render(scene, flags)[0]


client.run(frames())
