"""VTK over GLX: shadows on the left; a texture, edges and translucency on the right."""
import itertools

import vtk
from vtk.util import numpy_support

import client


def actor_of(source, position):
    mapper = vtk.vtkPolyDataMapper()
    mapper.SetInputConnection(source.GetOutputPort())
    actor = vtk.vtkActor()
    actor.SetMapper(mapper)
    actor.SetPosition(position)
    return actor


def sphere(position, radius, detail):
    source = vtk.vtkSphereSource()
    source.SetRadius(radius)
    source.SetThetaResolution(detail)
    source.SetPhiResolution(detail)
    return actor_of(source, position)


def floor():
    plane = vtk.vtkPlaneSource()
    plane.SetOrigin(-2, 0, 2)
    plane.SetPoint1(2, 0, 2)
    plane.SetPoint2(-2, 0, -2)
    return actor_of(plane, (0, -0.8, 0))


def textured(actor):
    image = vtk.vtkImageData()
    image.SetDimensions(256, 256, 1)
    image.GetPointData().SetScalars(numpy_support.numpy_to_vtk(client.tiles().reshape(-1, 3), True))
    texture = vtk.vtkTexture()
    texture.SetInputData(image)
    texture.InterpolateOn()
    actor.SetTexture(texture)
    return actor


def cells():
    cone = vtk.vtkConeSource()
    cone.SetResolution(12)
    cone.SetDirection(0, 1, 0)
    numbered = vtk.vtkIdFilter()
    numbered.SetInputConnection(cone.GetOutputPort())
    numbered.PointIdsOff()
    actor = actor_of(numbered, (1, -0.2, 0.6))
    actor.GetMapper().SetScalarRange(0, 12)
    return actor


def with_shadows(renderer):
    light = vtk.vtkLight()
    light.SetPosition(-3, 6, 2)
    renderer.AddLight(light)
    renderer.UseShadowsOn()
    renderer.AddActor(floor())
    renderer.AddActor(sphere((-0.4, 0.3, 0), 0.8, 40))


def with_layers(renderer):
    edged = sphere((-1, 0, 0.9), 0.7, 14)
    edged.GetProperty().EdgeVisibilityOn()
    glass = sphere((0.2, 0.5, 0.8), 0.8, 40)
    glass.GetProperty().SetColor(0.3, 0.6, 1)
    glass.GetProperty().SetOpacity(0.5)
    renderer.AddActor(textured(floor()))
    renderer.AddActor(edged)
    renderer.AddActor(glass)


def frames():
    window = vtk.vtkRenderWindow()
    window.SetOffScreenRendering(True)
    window.SetSize(client.WIDTH, client.HEIGHT)
    camera = vtk.vtkCamera()
    camera.SetViewAngle(60)
    camera.SetClippingRange(1, 15)
    for half, furnish in enumerate([with_shadows, with_layers]):
        renderer = vtk.vtkRenderer()
        renderer.SetViewport(half / 2, 0, (half + 1) / 2, 1)
        renderer.SetBackground(0.1, 0.12, 0.16)
        renderer.SetActiveCamera(camera)
        renderer.AddActor(cells())
        furnish(renderer)
        window.AddRenderer(renderer)
    pixels = vtk.vtkUnsignedCharArray()
    for frame in itertools.count():
        camera.SetPosition(client.orbit(frame))
        window.Render()
        window.GetPixelData(0, 0, client.WIDTH - 1, client.HEIGHT - 1, True, pixels, 0)
        yield numpy_support.vtk_to_numpy(pixels).reshape(client.HEIGHT, -1, 3)[::-1]


client.run(frames())
