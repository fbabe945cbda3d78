#include "gl_driver/lists/lists.h"

#include <cmath>
#include <utility>

#include "gl_driver/api/entry.h"
#include "gl_driver/lists/meshes.h"
#include "gl_driver/state/tables.h"
#include "gl_driver/vertices/number_types.h"

namespace rc::gl {
namespace {

constexpr int most_list_nesting = 64;
constexpr int most_lists_at_once = 1 << 22;

void compile_calls(OpenList& list) {
  if (!list.calls.empty()) compile_meshes(std::exchange(list.calls, {}), list.commands);
}

void new_list(Context& c, GLuint name, GLenum mode) {
  require(name != 0, GL_INVALID_VALUE);
  one_of(mode, {GL_COMPILE, GL_COMPILE_AND_EXECUTE});
  require(!c.lists.is_compiling(), GL_INVALID_OPERATION);
  c.lists.open = std::make_unique<OpenList>(OpenList{name});
  c.lists.also_executes = mode == GL_COMPILE_AND_EXECUTE;
}

void end_list(Context& c) {
  require(c.lists.is_compiling(), GL_INVALID_OPERATION);
  const auto list = std::move(c.lists.open);
  compile_calls(*list);
  c.shared->lists.assign(list->name, std::make_shared<DisplayList>(std::move(list->commands)));
}

void call_list(Context& c, GLuint name) {
  const auto list = c.shared->lists.find(name);
  if (!list || c.lists.depth == most_list_nesting) return;
  auto open = std::move(c.lists.open);
  ++c.lists.depth;
  for (const Command& command : *list) {
    try {
      command(c);
    } catch (...) {
      record_exception(c);
    }
  }
  --c.lists.depth;
  c.lists.open = std::move(open);
}

void call_offsets(Context& c, const std::vector<GLuint>& offsets) {
  const GLuint base = c.lists.base;
  for (const GLuint offset : offsets) call_list(c, base + offset);
}

void call_lists(Context& c, GLsizei count, GLenum type, const void* names) {
  if (type < GL_BYTE || type > GL_4_BYTES) return listed_error(c, GL_INVALID_ENUM);
  if (count < 0) return listed_error(c, GL_INVALID_VALUE);
  if (names == nullptr) return;
  const auto* next = static_cast<const std::byte*>(names);
  std::vector<GLuint> offsets(count);
  for (GLuint& offset : offsets) {
    if (type >= GL_2_BYTES) {
      for (GLenum i = 0; i < type - GL_2_BYTES + 2; ++i) offset = offset << 8 | GLuint(*next++);
    } else {
      visit_type(type, [&]<class T>(T) {
        const T value = load<T>(next);
        offset = std::is_integral_v<T> ? GLuint(value) : GLuint(nearest_int(std::trunc(value)));
        next += sizeof value;
      });
    }
  }
  listed_anywhere<call_offsets>(c, offsets);
}

GLuint gen_lists(Context& c, GLsizei count) {
  require(count >= 0, GL_INVALID_VALUE);
  require(count <= most_lists_at_once, GL_OUT_OF_MEMORY);
  return count == 0 ? 0 : c.shared->lists.reserve(count);
}

void delete_lists(Context& c, GLuint first, GLsizei count) {
  require(count >= 0, GL_INVALID_VALUE);
  c.shared->lists.erase_range(first, count);
}

void list_base(Context& c, GLuint base) { c.lists.base = base; }

GLenum list_mode(const ListState& lists) {
  return !lists.open ? 0 : lists.also_executes ? GL_COMPILE_AND_EXECUTE : GL_COMPILE;
}

}  // namespace

void record(Context& c, Command command) {
  compile_calls(*c.lists.open);
  c.lists.open->commands.push_back(std::move(command));
}

void record(Context& c, const VertexCall& call) { c.lists.open->calls.push_back(call); }

StateTables list_tables() {
  static constexpr std::array variables{
      GL_VARIABLE(GL_LIST_BASE, c.lists.base),
      GL_VARIABLE(GL_LIST_INDEX, c.lists.open ? c.lists.open->name : 0),
      GL_VARIABLE(GL_LIST_MODE, list_mode(c.lists)),
      GL_VARIABLE(GL_MAX_LIST_NESTING, most_list_nesting),
  };
  static constexpr std::array groups{
      AttributeGroup{GL_LIST_BIT, save_fields<&Context::lists, &ListState::base>}};
  return {.variables = variables, .groups = groups};
}

GL_UNLISTED(glNewList, new_list)
GL_UNLISTED(glEndList, end_list)
GL_ENTRY(glCallList, [](Context& c, GLuint name) { listed_anywhere<call_list>(c, name); })
GL_ENTRY(glCallLists, call_lists)
GL_LISTED(glListBase, list_base)
GL_UNLISTED(glGenLists, gen_lists)
GL_UNLISTED(glDeleteLists, delete_lists)
GL_UNLISTED(glIsList, [](Context& c, GLuint name) { return c.shared->lists.is_used(name); })

}  // namespace rc::gl
