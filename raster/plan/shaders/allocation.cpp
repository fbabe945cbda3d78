#include "raster/plan/shaders/allocation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"

namespace rc::raster {
namespace {

using shader::Id;
using shader::Opcode;
using shader::Rate;

// A plane is a kilobyte, in each thread.
constexpr std::uint32_t most_planes = 4 * limits::shader_array_words;

// The pin's port among these, which get it if it is new.
PortPlace& port_for(shader::Pin pin, std::vector<PortPlace>& ports, int first_register) {
  const int words = std::exchange(pin.component, 0) + 1;
  auto port = std::ranges::find(ports, pin, &PortPlace::port);
  if (port == ports.end())
    port = ports.insert(port, {pin, 0, first_register + static_cast<int>(ports.size())});
  port->words = std::max(port->words, words);
  return *port;
}

Place place_in_port(const PortPlace& port, int component) {
  return {static_cast<std::uint32_t>((4 * port.in_register + component) * plane_floats),
          Place::own_lanes};
}

// An input is there from the start, and a component from its lookup on.
std::size_t birth_of(const shader::Code& code, Id id) {
  if (code[id].opcode == Opcode::input) return 0;
  return place_of(code[id].opcode == Opcode::component ? code.operands_of(code[id])[0] : id);
}

// When each value is last needed. What a loop takes from outside lasts to the loop's end.
struct Lifetimes {
  explicit Lifetimes(const shader::Code& code)
      : last(code.steps.size()), last_in_own_loop(code.steps.size()) {
    std::vector<std::size_t> end_of(code.steps.size()), loops;
    for (std::size_t place = 0; place < code.steps.size(); ++place) {
      if (code.steps[place].opcode == Opcode::loop) loops.push_back(place);
      if (code.steps[place].opcode != Opcode::end_loop) continue;
      for (std::size_t k = 0; k <= code.steps[place].operand_count; ++k)
        end_of[loops.back() - k] = place;  // of the loop, and of its carries
      loops.pop_back();
    }
    for (std::size_t place = 0; place < code.steps.size(); ++place) {
      const shader::Step& step = code.steps[place];
      last[place] = step.opcode == Opcode::carry ? end_of[place] : place;
      for (const Id id : code.operands_of(step)) {
        if (id == Id::none) continue;
        const std::size_t value = place_of(id), born = birth_of(code, id);
        auto outermost = std::ranges::lower_bound(loops, born);
        const bool is_in_own_loop = code[id].opcode == Opcode::carry && place <= end_of[value];
        if (is_in_own_loop && outermost != loops.end() && end_of[*outermost] == end_of[value])
          ++outermost;
        const std::size_t until = outermost == loops.end() ? place : end_of[*outermost];
        last[value] = std::max(last[value], until);
        if (is_in_own_loop) last_in_own_loop[value] = std::max(last_in_own_loop[value], until);
      }
      if (step.opcode == Opcode::loop) loops.push_back(place);
      if (step.opcode == Opcode::end_loop) loops.pop_back();
    }
  }

  std::vector<std::size_t> last;
  std::vector<std::size_t> last_in_own_loop;  // of a carry
};

class Allocator {
 public:
  explicit Allocator(Allocation& allocation)
      : a_(allocation),
        code_(allocation.code),
        life_(code_),
        next_(shader::next_values(code_)),
        host_(code_.steps.size(), Id::none),
        is_placed_(code_.steps.size()) {}

  void run() {
    place_ports();
    a_.first_array_plane = static_cast<int>(planes_.count);
    for (const shader::Array& array : code_.arrays)
      planes_.count = std::max(planes_.count, a_.first_array_plane + array.first + array.size);
    find_hosts();
    for (std::size_t place = 0; place < code_.steps.size(); ++place) {
      if (a_.is_in_prologue(place)) a_.places[place] = {groups_.count++ * group_lanes, 0};
    }
    scan();
    a_.last_steps = life_.last;

    const auto move_past_planes = [&](Place& place) {
      if (place.is_shared()) place.first += planes_.count * plane_floats;
    };
    std::ranges::for_each(a_.places, move_past_planes);
    for (auto& [carry, spare] : a_.spares) move_past_planes(spare);
    const std::size_t floats = planes_.count * plane_floats + groups_.count * group_lanes;
    a_.register_count = static_cast<int>(floats / (4 * plane_floats) + 1);
  }

 private:
  struct Pool {
    std::uint32_t count = 0;
    std::vector<Place> free;
  };

  // A stage's only `emit` finds its outputs computed in their places.
  void place_ports() {
    std::vector<std::size_t> emits;
    for (std::size_t place = 0; place < code_.steps.size(); ++place) {
      const shader::Step& step = code_.steps[place];
      if (step.opcode == Opcode::emit) emits.push_back(place);
      if (step.opcode != Opcode::input) continue;
      const shader::Pin pin = code_.inputs[step.immediate];
      a_.places[place] = place_in_port(port_for(pin, a_.input_ports, 0), pin.component);
    }
    const auto inputs = static_cast<int>(a_.input_ports.size());
    for (const shader::Pin& pin : code_.outputs)
      a_.outputs.push_back(place_in_port(port_for(pin, a_.output_ports, inputs), pin.component));
    planes_.count = 4 * (inputs + a_.output_ports.size());

    for (std::size_t k = 0; emits.size() == 1 && k < a_.outputs.size(); ++k) {
      const std::size_t value = place_of(code_.operands_of(code_.steps[emits[0]])[1 + k]);
      const Opcode opcode = code_.steps[value].opcode;
      if (a_.rates[value] != Rate::lane || opcode == Opcode::input || is_placed_[value]) continue;
      a_.places[value] = a_.outputs[k];
      is_placed_[value] = true;
    }
  }

  // A carry's next value is computed in its place, if the loop has done with the old one by then.
  void find_hosts() {
    for (std::size_t carry = 0; carry < next_.size(); ++carry) {
      if (next_[carry] == Id::none) continue;
      const std::size_t next = place_of(next_[carry]);
      if (is_pure(code_.steps[next].opcode) && next > carry && a_.rates[next] == a_.rates[carry] &&
          next >= life_.last_in_own_loop[carry] && host_[next] == Id::none && !is_placed_[next]) {
        host_[next] = static_cast<Id>(carry);
      }
    }
  }

  void scan() {
    // A lookup writes all its components at once.
    std::multimap<std::size_t, std::size_t> components;
    std::vector<std::size_t> dying;
    for (std::size_t place = 0; place < code_.steps.size(); ++place) {
      const shader::Step& step = code_.steps[place];
      if (step.opcode == Opcode::component)
        components.emplace(place_of(code_.operands_of(step)[0]), place);
      if (step.opcode == Opcode::input || needs_place(place)) dying.push_back(place);
    }
    std::ranges::stable_sort(dying, {}, [&](std::size_t value) { return life_.last[value]; });
    auto next_to_die = dying.begin();
    for (std::size_t place = 0; place < code_.steps.size(); ++place) {
      const shader::Step& step = code_.steps[place];
      if (step.opcode == Opcode::end_loop) take_spares(step);
      // A result may take its operand's place, but an unused one must first have its own.
      for (; next_to_die != dying.end() && life_.last[*next_to_die] <= place; ++next_to_die) {
        if (*next_to_die == place) break;
        release(a_.places[*next_to_die]);
      }
      const auto [first, end] = components.equal_range(place);
      for (auto component = first; component != end; ++component) give_place(component->second);
      if (step.opcode != Opcode::component) give_place(place);
    }
  }

  bool needs_place(std::size_t place) const {
    const Opcode opcode = code_.steps[place].opcode;
    return row_of(opcode).kind != shader::Kind::effect && opcode != Opcode::lookup &&
           opcode != Opcode::input && !a_.is_in_prologue(place) && !is_placed_[place] &&
           host_[place] == Id::none;
  }

  void give_place(std::size_t place) {
    if (host_[place] != Id::none) a_.places[place] = a_[host_[place]];
    if (needs_place(place)) a_.places[place] = take(a_.rates[place]);
    if (code_.steps[place].opcode == Opcode::loop) loops_.push_back(place);
  }

  void take_spares(const shader::Step& end) {
    const std::size_t loop = loops_.back(), first = loop - end.operand_count;
    loops_.pop_back();
    for (std::size_t carry = first; carry < loop; ++carry) {
      const std::size_t next = place_of(next_[carry]);
      if (next >= first && next < loop && next != carry) a_.spares[carry] = take(a_.rates[carry]);
    }
    for (auto spare = a_.spares.lower_bound(first); spare != a_.spares.lower_bound(loop); ++spare)
      release(spare->second);
  }

  Place take(Rate rate) {
    Pool& pool = rate == Rate::lane ? planes_ : groups_;
    if (!pool.free.empty()) {
      const Place place = pool.free.back();
      pool.free.pop_back();
      return place;
    }
    if (planes_.count >= most_planes) {
      throw InputError(fmt::format("a shader needs more than {} numbers at once", most_planes));
    }
    return rate == Rate::lane ? Place{pool.count++ * plane_floats, Place::own_lanes}
                              : Place{pool.count++ * group_lanes, 0};
  }

  void release(Place place) { (place.is_shared() ? groups_ : planes_).free.push_back(place); }

  Allocation& a_;
  const shader::Code& code_;
  const Lifetimes life_;
  const std::vector<Id> next_;
  std::vector<Id> host_;  // the carry whose place a value takes
  std::vector<bool> is_placed_;
  std::vector<std::size_t> loops_;
  Pool planes_;
  Pool groups_;
};

}  // namespace

Allocation::Allocation(const shader::Code& its_code)
    : code(its_code), rates(shader::rates_of(code)), places(code.steps.size()) {
  Allocator(*this).run();
}

}  // namespace rc::raster
