// Variables and control flow, as masks and selects. This is the half of a Builder that has state.
#pragma once

#include <vector>

#include "shader/code/builder.h"
#include "shader/code/simplifier.h"

namespace rc::shader {

class Flow {
 public:
  Flow(Code& code, Simplifier& steps);

  // Counts toward limits::shader_steps, whether or not a step comes of it.
  void spend(std::size_t work = 1);

  Id active() const { return scopes_.back().active; }  // the lanes that have come this way
  bool is_reachable() const { return scopes_.back().is_reachable; }

  Variable declare(int count);
  Id get(int variable);
  void set(int variable, Id value);
  std::uint32_t take_array_words(std::uint32_t count);

  void branch(Id condition, const Builder::Body& yes, const Builder::Body& no);
  void block(const std::function<void(Label)>& body);
  void leave(Label label);  // Label{0} is the whole shader's
  void loop(const SourceLine& where, const Builder::Body& iteration);

  // Ends the guards that are open, and puts each loop's carries before it.
  void finish();

 private:
  // A guard is what remains of the scope around it, after some lanes may have left that.
  enum class Role { plain, arm, guard, loop };

  // A variable with another of its values.
  struct Write {
    int variable;
    Id value;
    int logged_in = 0;  // what the variable's own was before
  };

  struct Escape {
    Label label;
    Id lanes;
  };

  struct Scope {
    Role role;
    int number;
    Id active;
    int first_variable;
    std::uint32_t first_array_word;
    bool is_reachable = true;
    std::vector<Write> log;  // each older variable that it has set, with its value at the start
    std::vector<Escape> escapes;
  };

  // What a scope leaves to the one around it.
  struct Outcome {
    std::vector<Write> writes;  // which have been undone
    std::vector<Escape> escapes;
    Id staying;  // the lanes that reach its end, if it has any that can
    bool is_reachable;
  };

  struct State {
    Id value;
    int logged_in;   // the number of the innermost scope that has it in its log, or declares it
    int carried_by;  // how many of the open loops carry it, or declare it
  };

  struct Loop {
    std::size_t number;
    int first_local;  // variables from here on are of no use to a lane that has left the loop
    std::vector<Write> carried;
  };

  void open(Role role, Id lanes);
  Outcome close();
  Outcome close_one();
  Outcome run(Role role, Id lanes, const Builder::Body& body);
  void merge(const Outcome& outcome, Id lanes, int first_unmasked);
  void resume(const std::vector<Escape>& escapes, bool is_reachable);
  void add_escape(std::vector<Escape>& escapes, const Escape& escape);
  void repeat(const SourceLine& where, const Builder::Body& iteration);
  Id carry(const Loop& loop, Id first);

  Code& code_;
  Simplifier& steps_;
  std::vector<Scope> scopes_;
  std::vector<State> variables_;
  std::vector<Loop> loops_;
  std::vector<std::vector<Id>> carries_;  // of each of the code's loops
  int scope_count_ = 0;
  int label_count_ = 1;
  std::uint32_t array_words_ = 0;
  std::size_t work_ = 0;
  std::size_t unroll_until_ = 0;  // in work; 0 outside all loops
};

}  // namespace rc::shader
