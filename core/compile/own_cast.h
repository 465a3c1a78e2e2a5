#pragma once

#include "core/compile/world_draft.h"

namespace merlon {

/// Whether it is an actor, a weapon or a supply by its own components.
[[nodiscard]] bool isOfOwnCast(const Object& object);

/// "Goblin" for "Goblin 2".
[[nodiscard]] std::string stemOfName(const std::string& name);

/// Adds the types of actor that a level's objects describe to the world's cast. Objects that are alike share one.
class OwnCast {
public:
    /// The draft must have the game's cast already, and outlive it.
    explicit OwnCast(WorldDraft& draft) : draft_(draft), cast_(draft.world.cast) {}

    /// Any object has one, which is what a copy of it is.
    std::int32_t typeOf(ObjectId id);
    /// That of the level's object of that name, or else of one that the game defines; `kNone` without either.
    std::int32_t typeNamed(const std::string& name);
    /// A sprite of the cast's that is that animation of the object's model.
    std::int32_t likenessOf(ObjectId id, const std::string& animation);
    /// Gives the player a part, if there is anyone else or a script can wound.
    void finish();

private:
    /// An object of the level, or one that the game defines.
    struct Subject {
        Object object;
        ObjectId id;
        std::string preset;
    };
    enum class Use : std::uint8_t { Standing, Loose, Attacking, Firing };

    [[nodiscard]] std::optional<Subject> subjectNamed(const std::string& name) const;
    void blame(const Subject& subject, const std::string& fault);
    std::int32_t addLikeness(const Subject& subject, const std::string& animation, bool isLoose);
    /// From an animation's name or a sprite's frames; without either, the subject's own look.
    sim::Run addFrames(const Subject& subject, const std::string& text, Use use);
    sim::Run addSpriteFrames(const Subject& subject, const std::string& text);
    /// So that it lasts that long, and lands.
    void timeAttack(sim::Run frames, double seconds);
    std::int32_t addType(const std::string& name, const sim::ActorType& type);
    std::int32_t typeOf(const Subject& subject);
    std::int32_t addMissile(const Subject& owner, const Properties& values);
    sim::Attack attackOf(const Subject& subject, const Properties& values, const std::string& kind, Use use);
    void describeActor(const Subject& subject, const Properties& values, sim::ActorType& type);
    void describeGifts(const Subject& subject, sim::ActorType& type);
    std::int32_t counterFor(const std::string& ammunition);

    WorldDraft& draft_;
    sim::Cast& cast_;
    /// By name, the objects that types have been made of.
    std::multimap<std::string, std::pair<Object, std::int32_t>> known_;
    /// By name, the weapons likewise.
    std::map<std::string, std::int32_t> weapons_;
    bool isDangerous_ = false;
    int depth_ = 0;
};

}  // namespace merlon
