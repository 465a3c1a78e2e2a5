#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/level/level.h"

namespace merlon {

/// Something that can be pointed at: a record, or one surface of a wall or sector.
class Item {
public:
    enum class Kind : std::uint8_t { Vertex, Wall, Sector, Object };

    Item(VertexId id) : kind_(Kind::Vertex), id_(id.value) {}
    Item(WallId id) : kind_(Kind::Wall), id_(id.value) {}
    Item(SectorId id) : kind_(Kind::Sector), id_(id.value) {}
    Item(ObjectId id) : kind_(Kind::Object), id_(id.value) {}
    Item(WallSide side, Tier tier) : kind_(Kind::Wall), id_(side.wall.value), facing_(side.facing), tier_(tier) {}
    Item(SectorId id, FlatKind flat) : kind_(Kind::Sector), id_(id.value), flat_(flat) {}
    /// The surface all round a slab.
    [[nodiscard]] static Item edgesOf(SectorId slab);

    [[nodiscard]] Kind kind() const { return kind_; }
    /// Each of these is no id unless the item is of that kind.
    [[nodiscard]] VertexId vertex() const { return idIf<VertexId>(Kind::Vertex); }
    [[nodiscard]] WallId wall() const { return idIf<WallId>(Kind::Wall); }
    [[nodiscard]] SectorId sector() const { return idIf<SectorId>(Kind::Sector); }
    [[nodiscard]] ObjectId object() const { return idIf<ObjectId>(Kind::Object); }

    /// Which surface, when the item is only one.
    [[nodiscard]] std::optional<Tier> tier() const { return tier_; }
    [[nodiscard]] WallSide side() const { return {wall(), facing_}; }
    [[nodiscard]] std::optional<FlatKind> flat() const { return flat_; }
    [[nodiscard]] bool isEdges() const { return isEdges_; }
    /// Whether it is a surface that takes a wall's texture.
    [[nodiscard]] bool isUpright() const { return tier_ || isEdges_; }
    [[nodiscard]] bool isSurface() const { return isUpright() || flat_; }
    /// The record that a surface belongs to.
    [[nodiscard]] Item whole() const;

    [[nodiscard]] bool existsIn(const Level& level) const;
    auto operator<=>(const Item&) const = default;

private:
    template <class IdType>
    [[nodiscard]] IdType idIf(Kind kind) const {
        return kind_ == kind ? IdType(id_) : IdType();
    }

    Kind kind_;
    std::uint32_t id_;
    Facing facing_ = Facing::Front;
    std::optional<Tier> tier_;
    std::optional<FlatKind> flat_;
    bool isEdges_ = false;
};

/// A set of items, in the order in which they were picked. Copies share them.
class Selection {
public:
    Selection() = default;
    Selection(std::initializer_list<Item> items) : Selection(std::vector<Item>(items)) {}
    explicit Selection(const std::vector<Item>& items);

    [[nodiscard]] std::vector<Item>::const_iterator begin() const { return contents().picked.begin(); }
    [[nodiscard]] std::vector<Item>::const_iterator end() const { return contents().picked.end(); }
    [[nodiscard]] std::size_t size() const { return contents().picked.size(); }
    [[nodiscard]] bool empty() const { return contents().picked.empty(); }

    /// Whether the item is selected itself, or is a surface of a selected record.
    [[nodiscard]] bool covers(const Item& item) const;
    /// Whether the item's record or any surface of it is selected.
    [[nodiscard]] bool involves(const Item& item) const;

    [[nodiscard]] Selection with(const Selection& more) const;
    /// With the item added, or without it where it was covered.
    [[nodiscard]] Selection toggled(const Item& item) const;
    /// Without the items that the level no longer has.
    [[nodiscard]] Selection existingIn(const Level& level) const;

    /// The records involved, each once, in the order picked.
    [[nodiscard]] std::vector<VertexId> vertices() const { return contents().vertices; }
    [[nodiscard]] std::vector<WallId> walls() const { return contents().walls; }
    [[nodiscard]] std::vector<SectorId> sectors() const { return contents().sectors; }
    [[nodiscard]] std::vector<ObjectId> objects() const { return contents().objects; }

    bool operator==(const Selection& other) const {
        return contents_ == other.contents_ || contents().picked == other.contents().picked;
    }

private:
    struct Contents {
        /// Both have the same items, each once.
        Contents(std::vector<Item> inOrderPicked, std::vector<Item> inOrder);

        std::vector<Item> picked;
        std::vector<Item> sorted;
        std::vector<VertexId> vertices;
        std::vector<WallId> walls;
        std::vector<SectorId> sectors;
        std::vector<ObjectId> objects;
    };

    [[nodiscard]] const Contents& contents() const;

    /// Null may stand for none.
    std::shared_ptr<const Contents> contents_;
};

}  // namespace merlon
