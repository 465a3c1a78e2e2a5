#include <charconv>

#include "core/base/text.h"
#include "core/formats/heightmap/readers.h"

namespace merlon {
namespace {

/// The words of a text, without its comments.
class Words {
public:
    explicit Words(std::string_view text) : text_(text) {}

    /// Empty at the end.
    std::string_view next() {
        while (at_ < text_.size() && (isGap(at_) || text_[at_] == '#'))
            at_ = text_[at_] == '#' ? std::min(text_.size(), text_.find_first_of("\r\n", at_)) : at_ + 1;
        const std::size_t start = at_;
        while (at_ < text_.size() && !isGap(at_) && text_[at_] != '#') ++at_;
        return text_.substr(start, at_ - start);
    }
    [[nodiscard]] std::string_view peek() const { return Words(*this).next(); }
    [[nodiscard]] std::size_t countLeft() const {
        std::size_t count = 0;
        for (Words rest = *this; !rest.next().empty();) ++count;
        return count;
    }
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
    void partAtCommas() { commasPart_ = true; }

    /// The next word, with a point or a comma for its decimals.
    double number(const char* what) {
        std::string_view word = next();
        if (word.empty()) throw Refusal(std::string("the file ends where ") + what + " should be");
        std::string_view digits = word.substr(word[0] == '+');
        if (digits.find(',') != std::string_view::npos) {
            pointed_ = digits.substr(0, digits.size() - (digits.back() == ','));
            std::replace(pointed_.begin(), pointed_.end(), ',', '.');
            digits = pointed_;
        }
        double value = 0;
        const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (fault == std::errc() && end == digits.data() + digits.size()) return value;
        const std::string_view before = text_.substr(0, at_);
        const auto line = 1 + std::max(std::count(before.begin(), before.end(), '\n'),
                                       std::count(before.begin(), before.end(), '\r'));
        word = word.substr(0, 24);
        throw Refusal("line " + std::to_string(line) + ": " + what + " must be a number" +
                      (isUtf8(word) ? ", not \"" + std::string(word) + '"' : ""));
    }

private:
    /// Pasting from a page leaves no-break spaces.
    [[nodiscard]] bool isGap(std::size_t at) const {
        const auto c = static_cast<unsigned char>(text_[at]);
        if (c > ',' && c < ';') return false;
        return c <= ' ' || c == ';' || c == '=' || (commasPart_ && c == ',') || text_.substr(at, 2) == "\xC2\xA0" ||
               (at > 0 && text_.substr(at - 1, 2) == "\xC2\xA0");
    }

    std::string_view text_;
    std::size_t at_ = 0;
    bool commasPart_ = false;
    std::string pointed_;
};

void checkCount(std::size_t found, double columns, double rows, int channels = 1) {
    if (static_cast<double>(found) == columns * rows * channels) return;
    throw Refusal("the header promises " + numberText(columns) + " by " + numberText(rows) + " samples, which is " +
                  numberText(columns * rows * channels) + " values, but the file has " + std::to_string(found));
}

/// Large files are plain, and are not copied.
std::string_view asUtf8(std::string_view bytes, std::string& storage) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ? storage = decodedText(bytes) : bytes;
}

}  // namespace

void readNetpbm(std::string_view bytes, SampleSink& sink) {
    std::string storage;
    Words words(asUtf8(bytes, storage));
    const std::string magic = upperCase(words.next().substr(0, 3));
    if (magic != "P2" && magic != "P3" && magic != "P5" && magic != "P6")
        throw Refusal("not a PGM or PPM file: it must start with P2, P3, P5 or P6");
    const double columns = words.number("the width");
    const double rows = words.number("the height");
    SampleSink::checkSize(columns, rows);
    const double full = words.number("the greatest value");
    if (!(full >= 1 && full <= 65535)) throw Refusal("the greatest value must be from 1 to 65535");
    const int channels = magic == "P3" || magic == "P6" ? 3 : 1;
    const bool isText = magic < "P5";
    const int size = full > 255 ? 2 : 1;
    std::string_view data = words.rest();
    if (!isText) {
        // One character ends the header, unless the line ends as on Windows and the length says so too.
        const auto needed = static_cast<std::size_t>(columns * rows) * channels * size;
        if (data.starts_with('#')) data.remove_prefix(std::min(data.size(), data.find_first_of("\r\n")));
        data.remove_prefix(
            std::min<std::size_t>(data.size(), data.starts_with("\r\n") && data.size() >= needed + 2 ? 2 : 1));
        data = data.substr(0, needed);
    }
    checkCount(isText ? words.countLeft() : data.size() / size, columns, rows, channels);

    sink.start(columns, rows);
    const auto next = [&] {
        if (isText) return words.number("a sample");
        double value = 0;
        for (int i = 0; i < size; ++i, data.remove_prefix(1)) value = 256 * value + static_cast<unsigned char>(data[0]);
        return value;
    };
    for (int row = 0; row < sink.map().rows; sink.reached(row++)) {
        for (int column = 0; column < sink.map().columns; ++column) {
            const double first = next();
            const double green = channels == 3 ? next() : 0;
            channels == 3 ? sink.put(column, row, first, green, next(), full, full) : sink.put(column, row, first);
        }
    }
}

void readEsriGrid(std::string_view bytes, SampleSink& sink) {
    std::string storage;
    Words words(asUtf8(bytes, storage));
    std::map<std::string, double> header;
    for (std::string key; !(key = lowerCase(words.peek())).empty() && key[0] >= 'a' && key[0] <= 'z' &&
                          !key.starts_with("nan") && !key.starts_with("inf");) {
        words.next();
        if (key.back() == ':' || key.back() == ',') key.pop_back();
        if (key == "ncols" || key == "nrows" || key == "dx" || key == "dy" || key.starts_with("nodata")) {
            header[key.substr(0, 6)] = words.number(key.c_str());
        } else {
            words.next();
        }
    }
    for (const char* key : {"ncols", "nrows"}) {
        if (!header.contains(key)) throw Refusal(std::string("not an ESRI grid: its header lacks ") + key);
    }
    SampleSink::checkSize(header["ncols"], header["nrows"]);
    if (header.contains("nodata")) sink.setNodata(header["nodata"]);
    if (header.contains("dx") && header.contains("dy")) sink.setCellSize(header["dx"], header["dy"]);
    // Commas mark decimals, unless the count comes right only when they part the values.
    const std::size_t count = words.countLeft();
    if (static_cast<double>(count) != header["ncols"] * header["nrows"]) {
        words.partAtCommas();
        if (static_cast<double>(words.countLeft()) != header["ncols"] * header["nrows"])
            checkCount(count, header["ncols"], header["nrows"]);
    }
    sink.start(header["ncols"], header["nrows"]);
    for (int row = 0; row < sink.map().rows; sink.reached(row++)) {
        for (int column = 0; column < sink.map().columns; ++column) sink.put(column, row, words.number("a sample"));
    }
}

}  // namespace merlon
