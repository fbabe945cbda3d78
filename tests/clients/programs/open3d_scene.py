"""Open3D's viewer over GLX: a textured mesh, a lit one, its edges, and points."""
import itertools

import numpy
import open3d
from open3d import geometry, utility

import client


def shapes():
    positions, normals, uvs, triangles = client.torus()
    ring = geometry.TriangleMesh(utility.Vector3dVector(positions),
                                 utility.Vector3iVector(triangles))
    ring.vertex_normals = utility.Vector3dVector(normals)
    ring.triangle_uvs = utility.Vector2dVector(uvs[triangles.ravel()])
    ring.triangle_material_ids = utility.IntVector([0] * len(triangles))
    ring.textures = [geometry.Image(client.tiles())]
    ball = geometry.TriangleMesh.create_sphere(0.6, 12).translate([0, 0.8, 0])
    ball.compute_vertex_normals().paint_uniform_color([0.9, 0.5, 0.2])
    cage = geometry.LineSet.create_from_triangle_mesh(geometry.TriangleMesh.create_icosahedron(0.9))
    cloud = geometry.PointCloud(utility.Vector3dVector(positions * [1.5, 0.3, 1.5] - [0, 0.7, 0]))
    return ring, ball, cage, cloud


def frames():
    viewer = open3d.visualization.Visualizer()
    if not viewer.create_window(width=client.WIDTH, height=client.HEIGHT, visible=False):
        raise SystemExit("no window")
    for shape in shapes():
        viewer.add_geometry(shape)
    for frame in itertools.count():
        viewer.get_view_control().set_front(client.orbit(frame))
        yield numpy.uint8(numpy.asarray(viewer.capture_screen_float_buffer(True)) * 255 + 0.5)


client.run(frames())
