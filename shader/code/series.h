// The constants of exp2, log2, sin and cos. Pixels depend on every bit of them.
//
// Each series is a minimax fit, lowest power first, with its relative error beside it.
#pragma once

#include <array>

namespace rc::shader::series {

// 2^f = 1 + f P(f), for f from 0 to 1; 8e-8.
inline constexpr std::array exp2{0.693151295F, 0.240164444F, 0.0557999127F, 0.00901702885F,
                                 0.00186713052F};

// log2(m) = z P(z^2), with z = (m - 1) / (m + 1), for m from sqrt(1/2) to sqrt(2); 1.2e-7.
inline constexpr std::array log2{2.88539052F, 0.961587846F, 0.595797241F};
inline constexpr int root_half = 0x3F3504F3;

// sin(r) = r + r^3 P(r^2), for r within pi/2; 6e-9.
inline constexpr std::array sin{-0.166666597F, 0.00833306555F, -0.000198095207F, 2.60559e-06F};

// Pi in three parts. The first two are so short that their multiples are exact (Cody and Waite).
inline constexpr std::array pi{3.140625F, 0.000967025756836F, 6.27832957e-07F};

// Adding this rounds a float to a whole number, which is then in the sum's low bits.
inline constexpr float rounder = 0x1.8p23F;

}  // namespace rc::shader::series
