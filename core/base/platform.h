#pragma once

// All of Merlon's C++ that depends on the compiler or the system is here.
namespace merlon {

/// GCC and Clang have this on 64-bit targets.
__extension__ using Int128 = __int128;

/// Makes a write past the system's limit on file size fail, so that it is reported, rather than end the program.
void surviveFileSizeLimit();

[[nodiscard]] bool errorsGoToTerminal();

/// Has the calling thread give way to the windows' own, for as long as it lives.
void lowerThreadPriority();

/// Loads Embree, the first time, and finds one of its functions. Null when either cannot be had.
[[nodiscard]] void* embreeFunction(const char* name);

}  // namespace merlon
