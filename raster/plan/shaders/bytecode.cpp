#include "raster/plan/shaders/bytecode.h"

#include <algorithm>

#include "raster/plan/shaders/allocation.h"

namespace rc::raster {
namespace {

using shader::Id;
using shader::Opcode;

// Writes the instructions of each step.
class Assembler {
 public:
  Assembler(Bytecode& bytecode, const Allocation& allocation)
      : bytecode_(bytecode),
        code_(bytecode.code),
        at_(allocation),
        lookup_of_(code_.steps.size()) {}

  void add(std::size_t place) {
    step_ = place;
    const shader::Step& step = code_.steps[place];
    const std::span<const Id> in = code_.operands_of(step);
    switch (step.opcode) {
      case Opcode::input: return;
      case Opcode::lookup: return add_lookup(place);
      case Opcode::component:
        lookups()[lookup_of_[place_of(in[0])]].out[step.immediate] = at_.places[place];
        return;
      case Opcode::region:
      case Opcode::loop: return open(step.opcode, place);
      case Opcode::end_region:
      case Opcode::end_loop: return close(step.opcode, in);
      case Opcode::emit:
        for (std::size_t k = 1; k < in.size(); ++k) copy(at_[in[k]], at_.outputs[k - 1]);
        return put({Opcode::emit, 0, {}, {at_[in[0]]}});
      case Opcode::note:
        for (const Id id : in.subspan(1)) bytecode_.noted[step.immediate].push_back(at_[id]);
        return put({Opcode::note, step.immediate, {}, {at_[in[0]]}});
      default: break;
    }
    Instruction instruction{step.opcode, step.immediate, at_.places[place]};
    for (std::size_t k = 0; k < in.size(); ++k) instruction.in[k] = at_[in[k]];
    if (step.opcode == Opcode::carry) return copy(instruction.in[0], instruction.out);
    bytecode_.reads_quads |= row_of(step.opcode).kind == shader::Kind::quad;
    instruction.last_step = at_.last_steps[place];
    at_.is_in_prologue(place) ? bytecode_.prologue.push_back(instruction) : put(instruction);
  }

 private:
  struct Construct {
    std::size_t step;
    std::size_t instruction;
  };

  std::vector<LookupPlaces>& lookups() { return bytecode_.lookups; }
  void put(const Instruction& instruction) {
    bytecode_.body.emplace_back(instruction).step = step_;
  }

  void copy(Place from, Place to) {
    if (from != to) put({Opcode::carry, 0, to, {from}});
  }

  void add_lookup(std::size_t place) {
    const shader::Step& step = code_.steps[place];
    LookupPlaces lookup{code_.lookups[step.immediate]};
    const std::span<const Id> in = code_.operands_of(step);
    for (std::size_t k = 0; k < in.size(); ++k) {
      if (in[k] != Id::none) lookup.in[k] = at_[in[k]];
    }
    bytecode_.reads_quads |= lookup.how.kind == shader::LookupKind::implicit;
    lookup_of_[place] = lookups().size();
    put({Opcode::lookup, lookup_of_[place]});
    lookups().push_back(lookup);
  }

  // A loop keeps its number where its result would be.
  void open(Opcode opcode, std::size_t place) {
    const shader::Step& step = code_.steps[place];
    open_.push_back({place, bytecode_.body.size()});
    put({opcode, 0, {step.immediate}, {at_[code_.operands_of(step)[0]]}});
    bytecode_.nesting = std::max(bytecode_.nesting, static_cast<int>(open_.size()));
    bytecode_.has_loops |= opcode == Opcode::loop;
  }

  void close(Opcode opcode, std::span<const Id> next) {
    const Construct start = open_.back();
    open_.pop_back();
    // All carries change at once, so one that takes another's value takes it through a spare.
    const std::size_t first = start.step - next.size();
    const auto spare = [&](std::size_t k) { return at_.spares.find(first + k); };
    for (std::size_t k = 0; k < next.size(); ++k) {
      if (spare(k) != at_.spares.end()) copy(at_[next[k]], spare(k)->second);
    }
    for (std::size_t k = 0; k < next.size(); ++k) {
      copy(spare(k) != at_.spares.end() ? spare(k)->second : at_[next[k]], at_.places[first + k]);
    }
    Instruction& head = bytecode_.body[start.instruction];
    head.immediate = bytecode_.body.size() + 1;
    put({opcode, static_cast<shader::Word>(start.instruction + 1), head.out, head.in});
  }

  Bytecode& bytecode_;
  const shader::Code& code_;
  const Allocation& at_;
  std::vector<shader::Word> lookup_of_;
  std::vector<Construct> open_;
  std::uint32_t step_ = 0;
};

}  // namespace

Bytecode::Bytecode(const shader::Linked& program, const BytecodeKey& key)
    : code(shader::optimize(*program.code(key.stage), key.is_traced)), noted(code.notes.size()) {
  const Allocation allocation(code);
  inputs = allocation.input_ports;
  outputs = allocation.output_ports;
  first_array_plane = allocation.first_array_plane;
  register_count = allocation.register_count;

  for (const PortPlace& port : outputs) {
    for (std::uint32_t c = 0; c < 4; ++c) {  // a word that is never written is that of (0, 0, 0, 1)
      const Place plane{(4 * port.in_register + c) * plane_floats, Place::own_lanes};
      if (std::ranges::count(allocation.outputs, plane) == 0)
        prologue.push_back({Opcode::constant, shader::to_word(c == 3 ? 1 : 0), plane});
    }
  }
  Assembler assembler(*this, allocation);
  for (std::size_t place = 0; place < code.steps.size(); ++place) assembler.add(place);
  code.steps = std::vector<shader::Step>();
  code.operands = std::vector<Id>();
}

const PortPlace* Bytecode::output(int port) const {
  const auto found =
      std::ranges::find(outputs, port, [](const PortPlace& place) { return place.port.port; });
  return found != outputs.end() ? &*found : nullptr;
}

}  // namespace rc::raster
