#pragma once

#include "core/sim/state.h"

namespace merlon::sim {

/// A spatial index of the entities that can be bumped into, hit or picked up. It is made anew in each tic.
class Crowd {
public:
    void gather(const World& world, const std::deque<Entity>& entities);

    /// Has it keep up with one that has taken a step.
    void follow(const Entity& entity) {
        if (static_cast<std::size_t>(entity.index) >= places_.size() || places_[entity.index] == kNone) return;
        members_[places_[entity.index]].x = entity.feet.x;
        members_[places_[entity.index]].y = entity.feet.y;
    }

    /// Calls `visit(index)` once for each that has its edge within `reach` of the point, either way.
    template <class Visit>
    void near(const Vec& point, double reach, const Visit& visit) const {
        if (heads_.empty()) return;
        const double margin = reach + widest_ + kFarthestInATic;
        const std::int32_t west = cellOf(point.x - margin);
        const std::int32_t east = cellOf(point.x + margin);
        for (std::int32_t row = cellOf(point.y - margin), last = cellOf(point.y + margin); row <= last; ++row) {
            for (std::int32_t column = west; column <= east; ++column) {
                for (std::int32_t at = heads_[bucketOf(column, row)]; at != kNone; at = members_[at].next) {
                    const Member& member = members_[at];
                    const double gap = std::max(std::abs(member.x - point.x), std::abs(member.y - point.y));
                    if (gap <= reach + member.radius && member.column == column && member.row == row)
                        visit(member.entity);
                }
            }
        }
    }

private:
    static constexpr double kSide = 128;
    static constexpr double kFarthestInATic = 24;

    struct Member {
        double x;
        double y;
        double radius;
        std::int32_t entity;
        std::int32_t column;
        std::int32_t row;
        std::int32_t next;
    };

    [[nodiscard]] static std::int32_t cellOf(double along) {
        return static_cast<std::int32_t>(std::floor(along / kSide));
    }
    [[nodiscard]] std::size_t bucketOf(std::int32_t column, std::int32_t row) const {
        return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(row) * 181U) & (heads_.size() - 1);
    }

    std::vector<std::int32_t> heads_;
    std::vector<Member> members_;
    /// Of each entity among the members.
    std::vector<std::int32_t> places_;
    double widest_ = 0;
};

}  // namespace merlon::sim
