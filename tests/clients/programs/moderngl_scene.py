"""ModernGL over EGL: instances, a shadow map, mipmaps, blending, edges and 4 samples."""
import itertools

import moderngl
import numpy

import client

VERTEX = """#version 330
uniform mat4 camera, light;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 place;  // of an instance, and its size
out Surface { vec3 normal; vec2 uv; vec4 from_light; } surface;
void main() {
  vec4 world = vec4(position * place.w + place.xyz, 1);
  surface.normal = normal;
  surface.uv = uv;
  surface.from_light = light * world;
  gl_Position = camera * world;
}"""

FRAGMENT = """#version 330
uniform sampler2D paint;
uniform sampler2DShadow shadows;
uniform vec4 tint;
in Surface { vec3 normal; vec2 uv; vec4 from_light; } surface;
out vec4 color;
void main() {
  vec3 at = surface.from_light.xyz / surface.from_light.w * 0.5 + 0.5;
  float lit = texture(shadows, at - vec3(0, 0, 0.002));
  float diffuse = max(dot(normalize(surface.normal), normalize(vec3(-3, 6, 2))), 0);
  color = tint * vec4(texture(paint, surface.uv).rgb * (0.35 + 0.8 * lit * diffuse), 1);
}"""


def seen_from(eye, aspect, near=2, far=14, zoom=2):
    lens = numpy.diag([zoom / aspect, zoom, (near + far) / (near - far), 0])
    lens[2, 3], lens[3, 2] = 2 * near * far / (near - far), -1
    return numpy.float32(lens @ numpy.linalg.inv(client.look_at(eye))).T.tobytes()


def frames():
    gl = moderngl.create_standalone_context(require=330, backend="egl")
    program = gl.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT)

    def instances(positions, normals, uvs, triangles, places):
        vertices = gl.buffer(numpy.float32(numpy.hstack([positions, normals, uvs])))
        layout = [(vertices, "3f 3f 2f", "position", "normal", "uv"),
                  (gl.buffer(numpy.float32(places)), "4f/i", "place")]
        array = gl.vertex_array(program, layout, gl.buffer(numpy.int32(triangles)))
        array.instances = len(places)
        return array

    square = numpy.array([[0, 0], [0, 1], [1, 1], [1, 0]])
    floor = instances(numpy.insert(square * 2 - 1, 1, 0, 1), [[0, 1, 0]] * 4, square,
                      [0, 1, 2, 0, 2, 3], [[0, -0.7, 0, 3]])
    ring = [[1.9 * numpy.cos(i * 0.785), -0.2, 1.9 * numpy.sin(i * 0.785), 0.45] for i in range(8)]
    solid = instances(*client.torus(), ring)
    glass = instances(*client.torus(16, 8), [[0, 0.7, 0, 0.9]])

    paint = gl.texture((256, 256), 3, client.tiles())
    paint.build_mipmaps()
    paint.use(0)
    shadows, no_shadows = gl.depth_texture((1024, 1024)), gl.depth_texture((1, 1))
    program["shadows"] = 1
    program["light"].write(seen_from([-3, 6, 2], 1, zoom=1.4))
    size = client.WIDTH, client.HEIGHT
    shadow_map = gl.framebuffer(depth_attachment=shadows)
    target, resolved = gl.simple_framebuffer(size, samples=4), gl.simple_framebuffer(size)
    gl.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE | moderngl.BLEND)

    for frame in itertools.count():
        no_shadows.use(1)
        shadow_map.use()
        shadow_map.clear()
        program["camera"].write(program["light"].read())
        solid.render()
        glass.render()

        shadows.use(1)
        target.use()
        target.clear(0.1, 0.12, 0.16)
        program["camera"].write(seen_from(client.orbit(frame), size[0] / size[1]))
        program["tint"] = 1, 1, 1, 1
        solid.render()
        floor.render()
        gl.wireframe = True
        program["tint"] = 0, 0, 0, 1
        glass.render()
        gl.wireframe = False
        program["tint"] = 0.6, 1, 1.5, 0.5
        glass.render()
        gl.copy_framebuffer(resolved, target)
        yield numpy.frombuffer(resolved.read(components=4), "u1").reshape(size[1], -1, 4)[::-1]


client.run(frames())
