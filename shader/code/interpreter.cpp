#include "shader/code/interpreter.h"

#include <algorithm>
#include <map>

namespace rc::shader {
namespace {

class Interpreter {
 public:
  Interpreter(const Code& code, const QuadInputs& given)
      : code_(code), given_(given), values_(code.steps.size()), ends_(code.steps.size()) {
    std::vector<std::size_t> open;
    for (std::size_t place = 0; place < code.steps.size(); ++place) {
      const Opcode opcode = code.steps[place].opcode;
      if (row_of(opcode).kind == Kind::source) compute(place);  // they hold outside their regions
      if (opcode == Opcode::region || opcode == Opcode::loop) open.push_back(place);
      if (opcode != Opcode::end_region && opcode != Opcode::end_loop) continue;
      ends_[open.back()] = place;
      ends_[place] = open.back();
      open.pop_back();
    }
    for (const Array& array : code.arrays)
      arrays_.resize(std::max<std::size_t>(arrays_.size(), array.first + array.size));
    result_.outputs.resize(code.outputs.size());
  }

  QuadResult run() {
    for (std::size_t place = 0; place < code_.steps.size();) place = execute(place);
    return result_;
  }

 private:
  Quad& value(Id id) { return values_[place_of(id)]; }
  Quad& operand(const Step& step, int k) { return value(code_.operands_of(step)[k]); }

  std::vector<const Quad*> all_operands(const Step& step) {
    std::vector<const Quad*> in;
    for (const Id id : code_.operands_of(step)) in.push_back(id == Id::none ? nullptr : &value(id));
    return in;
  }

  // Returns the next place.
  std::size_t execute(std::size_t place) {
    const Step& step = code_.steps[place];
    switch (step.opcode) {
      case Opcode::loop: count_pass(operand(step, 0)); [[fallthrough]];
      case Opcode::region: return (operand(step, 0) == Quad{} ? ends_[place] : place) + 1;
      case Opcode::end_region: break;
      case Opcode::end_loop: {
        std::vector<Quad> next;
        for (const Id id : code_.operands_of(step)) next.push_back(value(id));
        std::ranges::copy(next, &values_[ends_[place] - next.size()]);
        return ends_[place];
      }
      case Opcode::lookup:
        texels_[static_cast<Id>(place)] =
            given_.look_up(code_.lookups[step.immediate], all_operands(step));
        break;
      case Opcode::clear: {
        const Array& array = code_.arrays[step.immediate];
        std::fill_n(arrays_.begin() + array.first, array.size, Quad{});
        break;
      }
      case Opcode::store:
        for (int lane = 0; lane < 4; ++lane) {
          Word* const word = element(step, lane);
          if (word != nullptr && operand(step, 2)[lane] != 0) *word = operand(step, 1)[lane];
        }
        break;
      case Opcode::emit: emit(step); [[fallthrough]];
      case Opcode::end_primitive:
      case Opcode::note:
        if (given_.on_effect) given_.on_effect(step, all_operands(step));
        break;
      default: compute(place);
    }
    return place + 1;
  }

  void count_pass(Quad& running) {
    for (int lane = 0; lane < 4; ++lane) {
      if (running[lane] == 0 || ++passes_[lane] <= given_.loop_passes) continue;
      running[lane] = 0;
      result_.has_run_away = true;
    }
  }

  void emit(const Step& step) {
    for (int lane = 0; lane < 4; ++lane) {
      if (operand(step, 0)[lane] == 0) continue;
      result_.emitted[lane] = true_word;
      for (int k = 0; k < std::ssize(result_.outputs); ++k)
        result_.outputs[k][lane] = operand(step, 1 + k)[lane];
    }
  }

  Word* element(const Step& step, int lane) {
    const Array& array = code_.arrays[step.immediate];
    const Word index = operand(step, 0)[lane];
    return index < array.size ? &arrays_[array.first + index][lane] : nullptr;
  }

  Word read(Word which, Word index) const {
    const std::span<const Word> words = which == memory::uniforms ? given_.uniforms
                                        : which == memory::constants
                                            ? code_.constants
                                            : given_.blocks[which - memory::first_block];
    return index < words.size() ? words[index] : 0;
  }

  void compute(std::size_t place) {
    for (int lane = 0; lane < 4; ++lane) values_[place][lane] = compute(code_.steps[place], lane);
  }

  Word compute(const Step& step, int lane) {
    const auto difference = [&](int to, int from) {
      return evaluate(Opcode::subtract, operand(step, 0)[to], operand(step, 0)[from]);
    };
    const auto in = [&](Word k) { return k < step.operand_count ? operand(step, k)[lane] : 0; };
    switch (step.opcode) {
      case Opcode::constant: return step.immediate;
      case Opcode::uniform: return read(memory::uniforms, step.immediate);
      case Opcode::input: return given_.inputs[step.immediate][lane];
      case Opcode::read: return read(step.immediate, in(0));
      case Opcode::dfdx: return difference(lane | 1, lane & 2);
      case Opcode::dfdy: return difference(lane & 1, lane | 2);
      case Opcode::component: return texels_[code_.operands_of(step)[0]][step.immediate][lane];
      case Opcode::load: return element(step, lane) != nullptr ? *element(step, lane) : 0;
      case Opcode::carry: return in(0);
      default: return evaluate(step.opcode, in(0), in(1), in(2), in(3));
    }
  }

  const Code& code_;
  const QuadInputs& given_;
  std::vector<Quad> values_;
  std::vector<std::size_t> ends_;  // of a region or a loop, its other end
  std::vector<Quad> arrays_;
  std::map<Id, std::array<Quad, 4>> texels_;  // of each lookup
  std::array<int, 4> passes_{};
  QuadResult result_;
};

}  // namespace

QuadResult interpret(const Code& code, const QuadInputs& inputs) {
  return Interpreter(code, inputs).run();
}

}  // namespace rc::shader
