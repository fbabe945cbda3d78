#include "glsl/tree/tree.h"

#include <algorithm>
#include <unordered_map>

namespace rc::glsl {

std::string Variable::full_name() const {
  if (block == nullptr || is_builtin()) return std::string(name);
  return std::string(block->name) + '.' + std::string(name);
}

bool Function::has_parameters_of(const Function& other) const {
  return std::ranges::equal(parameters, other.parameters, {}, &Parameter::type, &Parameter::type);
}

std::string Function::signature() const {
  std::string text = std::string(name) + '(';
  for (const Parameter& parameter : parameters) {
    if (&parameter != parameters.data()) text += ", ";
    text += name_of(parameter.type);
  }
  return text + ')';
}

int vertices_of(shader::GeometryInput input) {
  constexpr int counts[] = {1, 2, 4, 3, 6};
  return counts[static_cast<int>(input)];
}

void walk_calls(std::span<const Function* const> roots,
                const std::function<const Function*(const Expr& call)>& definition_of,
                const std::function<void(const Function&)>& visit) {
  struct Caller {
    const Function* function;
    std::size_t next_call = 0;
  };
  std::vector<Caller> path;
  std::unordered_map<const Function*, bool> is_on_path;
  const auto enter = [&](const Function* function) {
    if (is_on_path.emplace(function, true).second) path.push_back({function});
  };
  for (const Function* root : roots) {
    enter(root);
    while (!path.empty()) {
      Caller& caller = path.back();
      if (caller.next_call == caller.function->calls.size()) {
        visit(*caller.function);
        is_on_path[caller.function] = false;
        path.pop_back();
        continue;
      }
      const Expr& call = *caller.function->calls[caller.next_call++];
      const Function* callee = definition_of(call);
      if (callee == nullptr) continue;
      if (const auto seen = is_on_path.find(callee); seen != is_on_path.end() && seen->second) {
        fail(call.where, "{} calls itself, and GLSL has no recursion; use a loop", callee->name);
      }
      enter(callee);
    }
  }
}

}  // namespace rc::glsl
