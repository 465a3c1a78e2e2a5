#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/game/referent.h"
#include "core/level/records.h"
#include "core/sim/action.h"

namespace merlon {

/// What one argument of an action or a thing means.
struct ArgumentType {
    enum class Kind : std::uint8_t {
        Number,
        /// Usually one of its `choices`, but any number will do.
        Choice,
        /// A sum of its `choices`.
        Bits,
        /// In eighths of a unit a tic.
        Speed,
        /// A time in 35ths of a second.
        Tics,
        /// A time in eighths of a second.
        Octics,
        /// One of the game's locks.
        Lock,
        /// The first of the three parts of a colour.
        Red,
        /// In Hexen's format, whose arguments are bytes, 256 times this is added to the first argument.
        HighByte,
        /// In Hexen's format, wall flags for which it has no other room. Its `choices` are their UDMF names.
        WallFlags,
    };
    using Choices = std::vector<std::pair<int, std::string>>;

    std::string name;
    Kind kind = Kind::Number;
    Referent referent = Referent::Nothing;
    /// An argument that names its own wall is 0 in UDMF, unless it names what the action works on as well.
    bool staysInUdmf = false;
    /// What a newly picked action starts with.
    int fallback = 0;
    Shared<Choices> choices;

    [[nodiscard]] bool isTime() const { return kind == Kind::Tics || kind == Kind::Octics; }
};

/// Whether some bits of an argument have a value.
struct BitTest {
    std::size_t argument = 0;
    int mask = 0;
    int value = 0;

    [[nodiscard]] bool passes(const ActionArguments& args) const { return (args.at(argument) & mask) == value; }
};

/// How a wall's action is set off.
struct Trigger {
    enum class Cause : std::uint8_t {
        /// It works from the start of the level, as a scroller does, or never.
        None,
        Crossing,
        Use,
        Shot,
    };
    Cause cause = Cause::None;
    bool repeats = false;
    bool byPlayer = true;
    bool byMonsters = false;

    auto operator<=>(const Trigger&) const = default;
};

/// What an action does, in the sim's words. Speeds, a wait and a lock that it does not give come from its arguments of
/// those kinds.
struct Deed {
    /// Some bits of an argument, times a factor, are added to a number of the sim's action.
    struct Amount {
        double sim::Action::*field;
        std::size_t argument = 0;
        double times = 1;
        int mask = -1;
    };

    sim::Action action;
    std::vector<Amount> amounts;
    /// The argument that says what changes, in the order in which ZDoom lists the changes.
    std::optional<std::size_t> changeChoice;
    /// It does more than this says.
    bool isPartial = false;
    /// It applies only where all of these pass.
    std::vector<BitTest> when;
    /// Bits of the arguments that make no difference worth a word. Their values do not count.
    std::vector<BitTest> ignores;
    /// The first of these that applies is done as well.
    std::vector<Deed> also;
};

/// One of Doom's actions as Hexen and ZDoom have it.
struct Counterpart {
    Action action;
    /// Which of the arguments are the wall's tag.
    std::array<bool, 5> isTag{};

    [[nodiscard]] Action withTag(int tag) const;
};

struct ActionType {
    /// What the action's tag, or with Hexen's actions its first argument, names.
    enum class Target : std::uint8_t {
        None,
        Sectors,
        Walls,
        /// The sector behind the wall, whatever the tag.
        Behind,
        /// The sector behind the wall when the tag is 0.
        SectorsOrBehind,
    };
    /// How it changes the look of a level from the start.
    enum class Shows : std::uint8_t { Nothing, Translucency, FalseHeights, FloorLight, CeilingLight, SetUp };

    std::string name;
    std::string category;
    Target target = Target::None;

    // These two are for Doom's numbering, whose numbers say both.
    Trigger trigger;
    /// Its number is 0 for an action that has none.
    Counterpart counterpart;

    // The rest are for Hexen's numbering.
    /// Such as Door_Raise.
    std::string engineName;
    std::vector<ArgumentType> args;
    /// The first that applies counts. Play leaves an action without any alone.
    std::vector<Deed> deeds;
    Shows shows = Shows::Nothing;
    /// Which of an engine's `limits` it counts towards.
    std::string countsAs;
    /// It then works on the sector behind the wall, whatever its first argument.
    std::optional<BitTest> behindWhen;
    /// Its `HighByte` argument is then the wall's own tag instead.
    std::optional<BitTest> namesWallWhen;
    /// It says how the level is made, as a slope does, and nothing sets it off.
    bool worksFromTheStart = false;
    /// It does nothing else, and so UDMF does without it.
    bool onlyNamesWall = false;
    /// The most similar action, with the same first arguments, for a game or format that lacks this one.
    int instead = 0;

    [[nodiscard]] bool aimsAtSectors() const { return target == Target::Sectors || target == Target::SectorsOrBehind; }
    /// What each argument names.
    [[nodiscard]] Referents referents() const;
};

using ActionTypePtr = std::shared_ptr<const ActionType>;

/// A run of Boom's numbers that have their options packed into their bits. The lowest three are the trigger.
struct GeneralisedKind {
    struct Option {
        int bits = 0;
        std::string name;
        /// These bits are set in the counterpart's arguments.
        ActionArguments args{};
        bool byMonsters = false;
        /// The action's name leaves out one that only says that something is absent.
        bool isWorthNaming = true;
    };
    struct Field {
        std::string name;
        int mask = 0;
        std::vector<Option> options;
    };

    std::string name;
    int first = 0;
    int last = 0;
    Counterpart counterpart;
    std::vector<Field> fields;

    /// The field of the lowest three bits, which every kind has.
    [[nodiscard]] static const Field& triggerField();
    /// The number must be one of this kind's.
    [[nodiscard]] ActionType typeOf(int special) const;
};

/// Doom's two letters for how a wall is set off, such as SR, with D for one that acts on the sector behind it. Empty
/// for an action that needs no setting off.
[[nodiscard]] std::string triggerLetters(const ActionType& type);
/// Sets the trigger, and for a D the target, from those two letters in either case.
void setTriggerLetters(ActionType& type, std::string_view letters);

}  // namespace merlon
