#pragma once

#include <array>

#include "core/script/machine.h"
#include "core/sim/world.h"

namespace merlon {
namespace sim {

struct Play;

/// What a script's SUBs or labels may be called, to be run at these moments.
inline constexpr std::array<std::string_view, 6> kOccasions{"enter", "leave", "use", "look", "talk", "die"};
[[nodiscard]] script::Vocabulary storyWords();

/// Runs the actors' scripts, one at a time, and the commands that the player types.
class Story {
public:
    /// What the player is being told and asked. No text in it has a line break or a zero.
    struct Screen {
        std::vector<std::string> lines;
        std::vector<std::string> choices;
        bool operator==(const Screen&) const = default;
    };

    /// A SUB that is to be run later.
    struct Timer {
        /// Whose script it is in.
        std::int32_t object = 0;
        std::string entry;
        std::int32_t tic = 0;
        /// 0 for once only.
        std::int32_t every = 0;
    };
    /// All that scripts have come to know.
    struct Progress {
        script::Memory memory;
        std::vector<std::int32_t> inside;
        std::vector<Timer> timers;
    };

    explicit Story(Play& play);
    [[nodiscard]] Progress progress() const { return {*memory_, inside_, timers_}; }
    void restore(const Progress& progress);
    /// For a player who comes back, the level does not begin again, and nothing is entered until it has been left.
    void arrive(bool hasBeenHere);
    /// Whether any script has an answer to a typed command.
    [[nodiscard]] bool takesCommands() const;
    /// Keeps the variables. A question that was open is dropped.
    void resume(const Story& earlier);

    /// A command, or the number or the words of a choice. It is carried out in the next step.
    void type(std::string_view command) { typed_.push_back(script::lowered(command.substr(0, 256))); }
    void step();
    /// Uses, or else talks to or looks at, the actor that the player faces. Returns whether there is one.
    bool useAhead(double faceEast, double faceNorth);

    [[nodiscard]] const Screen& screen() const { return screen_; }

private:
    static constexpr double kArm = 48;
    static constexpr double kEarshot = 192;

    enum Occasion { kEnter, kLeave, kUse, kLook, kTalk, kDie, kBegin };

    /// Where it is now.
    [[nodiscard]] Vec placeOf(std::size_t actor) const;
    /// From the player's edge to that of the actor's cylinder or model.
    [[nodiscard]] double gapTo(std::size_t actor) const;
    [[nodiscard]] bool isWithin(std::size_t actor, double gap) const;
    /// Whether no solid wall or shut door lies between the player and the point, bar a door that the point is in.
    [[nodiscard]] bool sees(const Vec& point) const;
    [[nodiscard]] bool answers(std::size_t actor, Occasion occasion) const;
    void run(std::size_t actor, Occasion occasion, const std::string& item = {});
    void runFrom(std::size_t actor, std::uint32_t entry, const std::string& item, bool onlyPreamble);
    /// Runs those that are due, and the scripts of the actors that have died.
    void stepTimers();
    Result<script::Datum> setTimer(std::size_t word, std::span<const script::Datum> arguments);
    /// Has the script's object, if that is an actor, attend to the player.
    void holdSpeaker();
    void conclude(const Result<script::Datum>& outcome);
    Result<script::Datum> call(std::size_t word, std::span<const script::Datum> arguments);
    void say(std::string line);
    void tell(std::string line);

    void obey(const std::string& command);
    /// Returns whether the words are the number or the text of a choice.
    bool answer(const std::vector<std::string>& words);
    void lookAround();
    /// The nearest in sight that has those words in its name; null for none.
    [[nodiscard]] const Landmark* landmarkNamed(const std::string& name) const;
    /// For what has no script. Returns whether there is any such thing in sight.
    bool addressScenery(Occasion occasion, const std::string& name);
    void address(Occasion occasion, const std::string& name, const std::string& item);

    Play& play_;
    std::vector<Result<script::Program>> programs_;
    std::shared_ptr<script::Memory> memory_ = std::make_shared<script::Memory>();
    /// The script that is waiting for a choice, and whose it is.
    std::unique_ptr<script::Machine> machine_;
    std::size_t speaker_ = 0;
    std::vector<std::string> typed_;
    /// The objects of the actors that the player is in.
    std::vector<std::int32_t> inside_;
    std::vector<Timer> timers_;
    Screen screen_;
    /// The next line that is said replaces the others.
    bool stale_ = true;
    bool begun_ = false;
    double secondsLeft_ = 0;
};

}  // namespace sim

}  // namespace merlon
