#include "gl_driver/lists/meshes.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "gl_driver/api/entry.h"

namespace rc::gl {
namespace {

using Calls = std::span<const VertexCall>;

// A part of some calls, which it keeps alive.
struct Replay {
  std::shared_ptr<const std::vector<VertexCall>> owner;
  Calls calls;

  void operator()(Context& c) const {
    bool is_skipping = false;
    for (const VertexCall& call : calls) {
      try {
        if (!is_skipping) execute(c, call);
      } catch (...) {
        record_exception(c);
        is_skipping = call.is_one_command;
      }
      if (call.what == VertexCall::end) is_skipping = false;
    }
  }
};

struct MeshCommand {
  PrimitivesHandle primitives;
  AttributeSet attributes;  // that the calls set
  AttributeValues last_values;
  Replay replay;

  void operator()(Context& c) const {
    if (!fits(c)) return replay(c);
    refresh_derived_state(c);
    draw_with_current_values(c, primitives);
    flush_if_full(c);
    for_each_attribute(attributes, [&](int which) { set_attribute(c, which, last_values[which]); });
  }

  // The mesh has gathered its blocks in the plainest way, and has taken an edge flag that it does
  // not set to be true.
  bool fits(const Context& c) const {
    if (c.is_between_begin_and_end || c.current[attribute::edge_flag].x == 0) return false;
    const Assembly assembly = assembly_needed(c);
    return !assembly.first_provokes && !numbers_primitives(c) &&
           (primitives->topology != Topology::lines || !assembly.keeps_strips);
  }
};

// Attribute calls, and then a valid Begin with its End.
struct Block {
  Calls calls;
  Topology topology;
  AttributeSet leading = 0;  // set before the first vertex
  AttributeSet all = 0;
};

std::optional<Block> leading_block(Calls calls) {
  Block block{};
  bool has_begun = false;
  bool has_vertex = false;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const VertexCall& call = calls[i];
    if (call.what == VertexCall::begin) {
      if (std::exchange(has_begun, true) || !is_primitive_mode(call.mode)) break;
      block.topology = topology_of(call.mode);
    } else if (call.what == VertexCall::end || call.what == attribute::position) {
      if (!has_begun) break;
      has_vertex = true;
      if (call.what == attribute::position) continue;
      block.calls = calls.first(i + 1);
      return block;
    } else {
      block.all |= bit(call.what);
      if (!has_vertex) block.leading |= bit(call.what);
    }
  }
  return std::nullopt;
}

// `attributes` are all set before the first vertex, and the calls set no others.
Command compile_mesh(const Replay& replay, Topology topology, AttributeSet attributes) {
  VertexList vertices;
  Elements elements;
  AttributeValues values = initial_attributes();
  GLenum mode = 0;
  std::uint32_t first = 0;
  for (const VertexCall& call : replay.calls) {
    if (call.what == VertexCall::begin) {
      mode = call.mode;
      first = vertices.size();
    } else if (call.what == VertexCall::end) {
      elements.append(mode, {}, first, vertices.size() - first,
                      vertices.view(attribute::edge_flag));
    } else {
      values[call.what] = call.value;
      if (call.what == attribute::position) vertices.add(values, attributes);
    }
  }
  if (elements.indices.empty()) return replay;
  const AttributeSet kept = (attributes & drawn_attributes) | bit(attribute::position);
  const VertexList welded = vertices.welded(elements);
  const auto primitives = variant_of(welded.owned_primitives(topology, elements, kept));
  add_clusters(*primitives);
  return MeshCommand{primitives, attributes, values, replay};
}

}  // namespace

void compile_meshes(std::vector<VertexCall> calls, DisplayList& commands) {
  calls.shrink_to_fit();
  const auto owner = std::make_shared<const std::vector<VertexCall>>(std::move(calls));
  for (Calls rest = *owner; !rest.empty();) {
    // An attribute that is set only after a mesh's first vertex would leave the earlier vertices to
    // depend on the caller's current value.
    const std::optional<Block> first = leading_block(rest);
    std::size_t count = 0;
    if (first && first->all == first->leading) {
      for (auto next = first;
           next && next->topology == first->topology && (next->all & ~first->all) == 0;
           next = leading_block(rest.subspan(count))) {
        count += next->calls.size();
      }
      commands.push_back(compile_mesh({owner, rest.first(count)}, first->topology, first->all));
    } else {
      const auto end = std::ranges::find(rest, VertexCall::end, &VertexCall::what);
      count = std::min<std::size_t>(end - rest.begin() + 1, rest.size());
      commands.emplace_back(Replay{owner, rest.first(count)});
    }
    rest = rest.subspan(count);
  }
}

}  // namespace rc::gl
