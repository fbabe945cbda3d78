#include "raster/simd/kernels.h"

namespace rc::raster {

extern const Kernels RC_KERNELS;
const Kernels RC_KERNELS{HWY_NAMESPACE::shade_vertices,    HWY_NAMESPACE::bin_primitives,
                         HWY_NAMESPACE::draw_tile,         HWY_NAMESPACE::average_samples,
                         HWY_NAMESPACE::run_vertex_shader, HWY_NAMESPACE::run_on_first_lanes};

}  // namespace rc::raster
