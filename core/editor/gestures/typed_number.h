#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/base/text.h"
#include "core/editor/gesture.h"

namespace merlon {

/// A number typed during a gesture, in place of the one that the pointer gives. A minus after a digit changes its sign.
class TypedNumber {
public:
    /// Whether a minus may come first. It may not where that key has another use.
    bool takesMinusFirst = false;

    /// Returns whether the character belongs to it.
    bool take(char character) {
        if (character == '-' && (takesMinusFirst || !text_.empty())) {
            text_ = text_.starts_with('-') ? text_.substr(1) : '-' + text_;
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

/// A drag whose figures may be typed: one number, or after Tab a second.
class TypingGesture : public Gesture {
public:
    explicit TypingGesture(bool takesMinusFirst = true) {
        for (TypedNumber& number : numbers_) number.takesMinusFirst = takesMinusFirst;
    }

    bool type(char character) override {
        hasSecond_ |= character == '\t';
        return character == '\t' || numbers_.at(hasSecond_).take(character);
    }

    Progress stepBack() override {
        hasSecond_ = hasSecond_ && numbers_[1].value();
        numbers_.at(hasSecond_).stepBack();
        return Progress::Continues;
    }

protected:
    [[nodiscard]] std::optional<double> typed() const { return numbers_[0].value(); }
    [[nodiscard]] std::optional<double> typedSecond() const { return numbers_[1].value(); }

    /// The step in the plan that has been typed. Two numbers are east and north. One is a length along the axis that
    /// the pointer has gone furthest on, and in the same direction.
    [[nodiscard]] std::optional<Point> typedStep(Point travel) const {
        if (hasSecond_) return pointAt(typed().value_or(0), typedSecond().value_or(0));
        const std::optional<double> length = typed();
        if (!length) return std::nullopt;
        const bool isEastward = std::abs(travel.x) >= std::abs(travel.y);
        const double along = (isEastward ? travel.x : travel.y) < 0 ? -*length : *length;
        return isEastward ? pointAt(along, 0) : pointAt(0, along);
    }

private:
    std::array<TypedNumber, 2> numbers_;
    bool hasSecond_ = false;
};

}  // namespace merlon
