#pragma once

#include <cmath>

// Adding zero turns a negative zero into a plain one, which would otherwise be written as "-0".
namespace merlon {

/// The nearest multiple of the step.
[[nodiscard]] inline double stepped(double value, double step) { return std::round(value / step) * step + 0.0; }

/// To six decimals: without the last digits, which are only rounding errors.
[[nodiscard]] inline double tidy(double number) { return std::round(number * 1e6) / 1e6 + 0.0; }

}  // namespace merlon
