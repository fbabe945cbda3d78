// This target's Kernels.
#pragma once

#include "raster/kernels.h"
#include "raster/simd/lanes.h"

RC_SIMD_BEGIN

void shade_vertices(const DrawPlan& draw, Range vertices, Geometry& geometry, ShaderMemory& memory);
void bin_primitives(const BinningJob& job, Range primitives);
void draw_tile(const TileJob& job, Tile& tile);
void average_samples(BufferFormat format, const std::uint32_t* colors, std::uint32_t* means);
void run_vertex_shader(const DrawPlan& draw, Range vertices, ShaderMemory& memory);
void run_on_first_lanes(const ShaderPlan& plan, ShaderMemory& memory, int count,
                        const ShaderObserver* observer);

RC_SIMD_END
