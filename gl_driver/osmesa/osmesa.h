// The OSMesa interface. Mesa no longer ships its header, so the driver and its tests have this one.
#pragma once

#include <GL/gl.h>

// Formats.
inline constexpr GLenum OSMESA_RGBA = GL_RGBA;
inline constexpr GLenum OSMESA_BGRA = 0x1;
inline constexpr GLenum OSMESA_ARGB = 0x2;
inline constexpr GLenum OSMESA_RGB = GL_RGB;
inline constexpr GLenum OSMESA_BGR = 0x4;
inline constexpr GLenum OSMESA_RGB_565 = 0x5;

// Parameters and attributes.
inline constexpr GLint OSMESA_ROW_LENGTH = 0x10;
inline constexpr GLint OSMESA_Y_UP = 0x11;
inline constexpr GLint OSMESA_WIDTH = 0x20;
inline constexpr GLint OSMESA_HEIGHT = 0x21;
inline constexpr GLint OSMESA_FORMAT = 0x22;
inline constexpr GLint OSMESA_TYPE = 0x23;
inline constexpr GLint OSMESA_MAX_WIDTH = 0x24;
inline constexpr GLint OSMESA_MAX_HEIGHT = 0x25;
inline constexpr GLint OSMESA_DEPTH_BITS = 0x30;
inline constexpr GLint OSMESA_STENCIL_BITS = 0x31;
inline constexpr GLint OSMESA_ACCUM_BITS = 0x32;
inline constexpr GLint OSMESA_PROFILE = 0x33;
inline constexpr GLint OSMESA_CORE_PROFILE = 0x34;
inline constexpr GLint OSMESA_COMPAT_PROFILE = 0x35;
inline constexpr GLint OSMESA_CONTEXT_MAJOR_VERSION = 0x36;
inline constexpr GLint OSMESA_CONTEXT_MINOR_VERSION = 0x37;

using OSMesaContext = struct osmesa_context*;
using OSMESAproc = void (*)();

#pragma GCC visibility push(default)
extern "C" {
OSMesaContext OSMesaCreateContext(GLenum format, OSMesaContext share);
OSMesaContext OSMesaCreateContextExt(GLenum format, GLint depth_bits, GLint stencil_bits,
                                     GLint accum_bits, OSMesaContext share);
OSMesaContext OSMesaCreateContextAttribs(const int* attributes, OSMesaContext share);
void OSMesaDestroyContext(OSMesaContext context);
GLboolean OSMesaMakeCurrent(OSMesaContext context, void* buffer, GLenum type, GLsizei width,
                            GLsizei height);
OSMesaContext OSMesaGetCurrentContext();
void OSMesaPixelStore(GLint name, GLint value);
void OSMesaGetIntegerv(GLint name, GLint* value);
GLboolean OSMesaGetDepthBuffer(OSMesaContext context, GLint* width, GLint* height,
                               GLint* bytes_per_value, void** buffer);
GLboolean OSMesaGetColorBuffer(OSMesaContext context, GLint* width, GLint* height, GLint* format,
                               void** buffer);
OSMESAproc OSMesaGetProcAddress(const char* name);
void OSMesaColorClamp(GLboolean clamps);
void OSMesaPostprocess(OSMesaContext context, const char* filter, unsigned level);
}
#pragma GCC visibility pop
