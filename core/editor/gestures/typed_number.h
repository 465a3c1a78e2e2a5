#pragma once

#include <optional>
#include <string>

#include "core/base/text.h"

namespace merlon {

/// A number typed during a gesture, in place of the one that the pointer gives. A minus after a digit changes its sign.
class TypedNumber {
public:
    /// Returns whether the character belongs to it.
    bool take(char character) {
        if (character == '-' && !text_.empty()) {
            text_ = text_[0] == '-' ? text_.substr(1) : '-' + text_;
            return true;
        }
        const bool fits = (character >= '0' && character <= '9') || character == '.' || character == ',';
        if (fits && text_.size() < 9) text_ += character == ',' ? '.' : character;
        return fits;
    }

    void stepBack() {
        if (!text_.empty()) text_.pop_back();
    }

    [[nodiscard]] std::optional<double> value() const { return parseNumber(text_); }

private:
    std::string text_;
};

}  // namespace merlon
