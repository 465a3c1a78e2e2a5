#pragma once

// All of Merlon's C++ that depends on the compiler or the system is here.
namespace merlon {

/// GCC and Clang have this on 64-bit targets.
__extension__ using Int128 = __int128;

/// Makes a write past the system's limit on file size fail, so that it is reported, rather than end the program.
void surviveFileSizeLimit();

[[nodiscard]] bool errorsGoToTerminal();

}  // namespace merlon
