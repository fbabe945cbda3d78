// Where a shader's values lie in memory: inputs, outputs, arrays, other planes, and then the groups
// of shared values. A place is used again as soon as it is free, so that all stay in cache.
#pragma once

#include <map>
#include <vector>

#include "raster/plan/shaders/bytecode.h"
#include "shader/code/rates.h"

namespace rc::raster {

struct Allocation {
  // Throws InputError if too many values are alive at once.
  explicit Allocation(const shader::Code& its_code);

  Place operator[](shader::Id id) const { return places[place_of(id)]; }

  bool is_in_prologue(std::size_t step) const {
    return rates[step] == shader::Rate::draw &&
           row_of(code.steps[step].opcode).kind != shader::Kind::effect;
  }

  const shader::Code& code;
  std::vector<shader::Rate> rates;
  std::vector<Place> places;            // of each step's value
  std::vector<std::size_t> last_steps;  // that need each value
  std::vector<Place> outputs;           // of each of the code's
  std::map<std::size_t, Place> spares;  // for each carry that takes another of its loop's
  std::vector<PortPlace> input_ports;
  std::vector<PortPlace> output_ports;
  int first_array_plane = 0;
  int register_count = 0;
};

}  // namespace rc::raster
