#include "core/script/builtins.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace merlon {
namespace script {
namespace {

/// Applies it to two numbers, or element by element where either is a vector.
template <class Function>
Result<Datum> combined(const Datum& left, const Datum& right, const Function& function) {
    const auto* a = std::get_if<Numbers>(&left);
    const auto* b = std::get_if<Numbers>(&right);
    for (const Datum* side : {&left, &right}) {
        if (!std::holds_alternative<double>(*side) && !std::holds_alternative<Numbers>(*side))
            return Error{"this needs numbers or vectors, not " + kindOf(*side)};
    }
    if (!a && !b) return Datum(function(std::get<double>(left), std::get<double>(right)));
    if (a && b && a->size() != b->size())
        return Error{"the vectors have " + std::to_string(a->size()) + " and " + std::to_string(b->size()) +
                     " elements"};
    Numbers all((a ? a : b)->size());
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i] = function(a ? (*a)[i] : std::get<double>(left), b ? (*b)[i] : std::get<double>(right));
    return Datum(std::move(all));
}

template <class Test>
bool anyNumber(const Datum& datum, const Test& test) {
    const auto* numbers = std::get_if<Numbers>(&datum);
    return numbers ? std::any_of(numbers->begin(), numbers->end(), test)
                   : std::holds_alternative<double>(datum) && test(std::get<double>(datum));
}

double power(double base, double exponent) {
    double product = 1;
    for (auto left = static_cast<std::uint32_t>(std::abs(exponent)); left > 0; left /= 2, base *= base) {
        if (left % 2 == 1) product *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

Result<Datum> compared(Operator op, const Datum& left, const Datum& right) {
    const auto* a = std::get_if<double>(&left);
    const auto* text = std::get_if<std::string>(&left);
    if (left.index() != right.index() || (!a && !text))
        return Error{kindOf(left) + " cannot be ordered with " + kindOf(right)};
    const double order = a ? *a - std::get<double>(right) : text->compare(std::get<std::string>(right));
    const bool holds = [&]() -> bool {
        if (op == Operator::Less) return order < 0;
        if (op == Operator::Greater) return order > 0;
        if (op == Operator::AtMost) return order <= 0;
        return order >= 0;
    }();
    return Datum(holds ? 1.0 : 0.0);
}

Result<Datum> element(const Datum& vector, const Datum& index) {
    const auto* numbers = std::get_if<Numbers>(&vector);
    const auto* at = std::get_if<double>(&index);
    if (!numbers) return Error{kindOf(vector) + " has no elements"};
    if (!at || *at < 0 || *at >= static_cast<double>(numbers->size()) || *at != std::floor(*at))
        return Error{"a vector of " + std::to_string(numbers->size()) + " has no element " + textOf(index) +
                     "; they count from 0"};
    return Datum((*numbers)[static_cast<std::size_t>(*at)]);
}

/// Where each character begins, and where the last ends.
std::vector<std::size_t> charactersOf(const std::string& text) {
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i <= text.size(); ++i) {
        if ((static_cast<unsigned char>(text[i]) & 0xC0) != 0x80) starts.push_back(i);
    }
    return starts;
}

Result<Datum> onText(Builtin builtin, std::span<const Datum> arguments) {
    const auto* text = std::get_if<std::string>(arguments.data());
    if (!text) return Error{"len takes text or a vector, not " + kindOf(arguments[0])};
    if (builtin == kVal) {
        std::string_view rest = std::string_view(*text).substr(std::min(text->size(), text->find_first_not_of(' ')));
        const bool negative = rest.starts_with('-');
        rest.remove_prefix(negative);
        return Datum(takeNumber(rest).value_or(0) * (negative ? -1 : 1));
    }
    const std::vector<std::size_t> starts = charactersOf(*text);
    const auto length = static_cast<double>(starts.size() - 1);
    if (builtin == kLen) return Datum(length);
    const auto byte = [&](double at) { return starts[static_cast<std::size_t>(std::clamp(at, 0.0, length))]; };
    const double first = std::get<double>(arguments[1]);
    return Datum(text->substr(byte(first), byte(first + std::max(0.0, std::get<double>(arguments[2]))) - byte(first)));
}

Result<Datum> flattened(std::span<const Datum> arguments) {
    Numbers all;
    for (const Datum& argument : arguments) {
        const auto* numbers = std::get_if<Numbers>(&argument);
        if (!numbers && !std::holds_alternative<double>(argument))
            return Error{"a vector holds numbers, not " + kindOf(argument)};
        numbers ? void(all.insert(all.end(), numbers->begin(), numbers->end()))
                : all.push_back(std::get<double>(argument));
    }
    return Datum(std::move(all));
}

}  // namespace

Vocabulary builtins() {
    static constexpr std::array<Word, 18> kWords{{{"vec", "|a*"},
                                                  {"abs", "a"},
                                                  {"int", "a"},
                                                  {"round", "a"},
                                                  {"sqrt", "a"},
                                                  {"sin", "a"},
                                                  {"cos", "a"},
                                                  {"min", "aa"},
                                                  {"max", "aa"},
                                                  {"dot", "pp"},
                                                  {"cross", "pp"},
                                                  {"norm", "v"},
                                                  {"len", "a"},
                                                  {"mid", "tnn"},
                                                  {"str", "a"},
                                                  {"val", "t"},
                                                  {"rnd", ""},
                                                  {"randomize", "n", /*isCommand=*/true}}};
    return kWords;
}

Status checkArguments(const Word& word, std::span<const Datum> arguments) {
    std::string letters(word.takes);
    std::erase_if(letters, [](char c) { return c == '|' || c == '*'; });
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const char letter = letters[std::min(i, letters.size() - 1)];
        const Datum wanted = [&]() -> Datum {
            if (letter == 'n') return Datum(0.0);
            if (letter == 't') return Datum(std::string());
            if (letter == 's') return Datum(Handle());
            return Datum(Numbers());
        }();
        if (letter == 'a' ||
            (wanted.index() == arguments[i].index() && (letter != 'p' || std::get<Numbers>(arguments[i]).size() == 3)))
            continue;
        return Error{"argument " + std::to_string(i + 1) + " of " + std::string(word.name) + " must be " +
                     kindOf(wanted) + (letter == 'p' ? " of three" : ", not " + kindOf(arguments[i]))};
    }
    return {};
}

Result<Datum> callBuiltin(Builtin builtin, std::span<const Datum> arguments, std::uint64_t& random) {
    const auto each = [&](const auto& function) {
        return combined(arguments[0], 0.0, [&](double x, double) { return function(x); });
    };
    const auto* a = arguments.empty() ? nullptr : std::get_if<Numbers>(arguments.data());
    const auto* b = arguments.empty() ? nullptr : std::get_if<Numbers>(&arguments.back());
    switch (builtin) {
        case kVec:
            return flattened(arguments);
        case kAbs:
            return each([](double x) { return std::abs(x); });
        case kInt:
            return each([](double x) { return std::floor(x); });
        case kRound:
            return each([](double x) { return std::round(x); });
        case kSqrt:
            if (anyNumber(arguments[0], [](double x) { return x < 0; }))
                return Error{"a negative number has no square root"};
            return each([](double x) { return std::sqrt(x); });
        case kSin:
            return each(sine);
        case kCos:
            return each(cosine);
        case kMin:
            return combined(arguments[0], arguments[1], [](double x, double y) { return std::min(x, y); });
        case kMax:
            return combined(arguments[0], arguments[1], [](double x, double y) { return std::max(x, y); });
        case kStr:
            return Datum(textOf(arguments[0]));
        case kRnd:
            random = random * 6364136223846793005U + 1442695040888963407U;
            return Datum(static_cast<double>(((random ^ random >> 31) * 0xBF58476D1CE4E5B9U) >> 11) / 0x1p53);
        case kSeed:
            random = static_cast<std::uint64_t>(
                static_cast<std::int64_t>(std::fmod(std::get<double>(arguments[0]), 1e12) * 1024));
            return Datum(0.0);
        default:
            break;
    }
    if (!a) return onText(builtin, arguments);
    if (builtin == kLen || !b) return Datum(static_cast<double>(a->size()));
    if (builtin == kCross) {
        const auto part = [&](std::size_t i, std::size_t j) { return (*a)[i] * (*b)[j] - (*a)[j] * (*b)[i]; };
        return Datum(Numbers{part(1, 2), part(2, 0), part(0, 1)});
    }
    const double dot = std::inner_product(a->begin(), a->end(), b->begin(), 0.0);
    return Datum(builtin == kNorm ? std::sqrt(dot) : dot);
}

Result<Datum> operate(Operator op, const Datum& left, const Datum& right) {
    if ((op == Operator::Divide || op == Operator::Modulo) && anyNumber(right, [](double x) { return x == 0; }))
        return Error{"this divides by zero"};
    switch (op) {
        case Operator::Add:
            if (std::holds_alternative<std::string>(left) || std::holds_alternative<std::string>(right))
                return Datum(textOf(left) + textOf(right));
            return combined(left, right, std::plus<>());
        case Operator::Subtract:
            return combined(left, right, std::minus<>());
        case Operator::Multiply:
            return combined(left, right, std::multiplies<>());
        case Operator::Divide:
            return combined(left, right, std::divides<>());
        case Operator::Modulo:
            return combined(left, right, [](double x, double y) { return x - y * std::floor(x / y); });
        case Operator::Power:
            if (anyNumber(right, [](double x) { return x != std::floor(x) || std::abs(x) > 1e9; }))
                return Error{"a power must be a whole number; there is sqrt for roots"};
            return combined(left, right, power);
        case Operator::Equal:
        case Operator::Unequal:
            return Datum((left == right) == (op == Operator::Equal) ? 1.0 : 0.0);
        case Operator::Index:
            return element(left, right);
        default:
            return compared(op, left, right);
    }
}

}  // namespace script

}  // namespace merlon
