#pragma once

#include "core/sim/session.h"

namespace merlon::sim {

/// What an exit names as its level to end the game, unless a level is called that.
inline constexpr std::string_view kTheEnd = "end";

/// The level that an exit of the one at `from` leads to, among those of a game; nothing when it ends the game. An exit
/// that names none of them leads to the next.
[[nodiscard]] std::optional<std::size_t> levelAfter(std::span<const std::string> levels, std::size_t from,
                                                    const std::string& named);

/// A way through the levels of a game: where the player is, what it carries, and what each level remembers.
class Campaign {
public:
    /// The levels' names, in lower case and in order. It starts in that one.
    explicit Campaign(std::vector<std::string> levels, std::size_t first = 0)
        : levels_(std::move(levels)), level_(first) {}

    [[nodiscard]] const std::vector<std::string>& levels() const { return levels_; }
    [[nodiscard]] std::size_t level() const { return level_; }
    /// For a session of that level which has just begun.
    void enter(Session& session) const { session.recall(now_, fallback_); }
    /// Takes the exit that the session's player has come to. Returns false when that ends the game.
    bool leave(const Session& session);
    /// Goes back to how things were when the level was entered.
    void restartLevel() { now_ = fallback_ = entry_; }

    /// Takes note of how far the session has come. While the player is in no state to be put back, only of its
    /// checkpoint.
    void note(const Session& session);
    /// All of it, as docs/campaigns.md describes a save.
    [[nodiscard]] std::string saved() const;
    /// Nothing when that is no save, is of a later version, or is in a level that the game no longer has.
    [[nodiscard]] static std::optional<Campaign> fromSave(std::vector<std::string> levels, std::string_view text);

private:
    std::vector<std::string> levels_;
    std::size_t level_;
    /// Those of the level that the player is in.
    Records now_;
    Records fallback_;
    Records entry_;
    /// By name, those of the levels that it has left.
    std::map<std::string, Records> memories_;
};

/// How the player has done in a level, a line each; none for a level with neither enemies nor secrets.
[[nodiscard]] std::vector<std::string> tallyOf(const Game& game);

/// The player's weapons and items, a line each.
[[nodiscard]] std::vector<std::string> inventoryOf(const Game& game);

}  // namespace merlon::sim
