// An interpreter stores every result, and that bounds its speed. So where the CPU has AVX2, each
// stretch of plain arithmetic becomes machine code, which keeps its values in registers and gives
// the same bits. Control flow, lookups and the long functions stay with the interpreter.
#pragma once

#include <cstddef>
#include <vector>

#include "raster/plan/shaders/bytecode.h"

namespace rc::raster::x86 {

class NativeCode {
 public:
  NativeCode(const Bytecode& bytecode, bool /*key*/);
  ~NativeCode();
  NativeCode(const NativeCode&) = delete;
  NativeCode& operator=(const NativeCode&) = delete;

  // The bytecode's, with one instruction for each stretch. Where the system forbids memory that
  // can be run, it is the bytecode's as it was.
  std::vector<Instruction> body;

  // A stretch's third argument.
  static const void* constants();

 private:
  void* memory_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace rc::raster::x86
