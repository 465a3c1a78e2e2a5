#include <algorithm>

#include "core/base/text.h"
#include "core/formats/mods/actors.h"

namespace merlon {
namespace {

/// Up to its semicolon, or the end of its braces.
void skipDeclaration(Scanner& in) {
    while (!in.accept(";")) {
        if (in.accept("{")) return in.leaveTo(0);
        in.take();
    }
}

void noteEditorKeys(const Scanner& in, ActorClass& actor) {
    for (const std::string& comment : in.peek().editorKeys) {
        const std::size_t gap = std::min(comment.find_first_of(" \t"), comment.size());
        std::string_view value = trimmed(std::string_view(comment).substr(gap));
        if (value.size() >= 2 && value.front() == '"' && value.back() == '"') value = value.substr(1, value.size() - 2);
        actor.editorKeys[lowerCase(comment.substr(0, gap))] = value;
    }
}

/// A state is a sprite of four letters, then its frames, then a time. The sprite TNT1 shows nothing.
void readStates(Scanner& in, ActorClass& actor) {
    constexpr std::size_t kSpriteLetters = 4;
    while (!in.accept("{")) in.take();
    bool isInSpawn = false;
    for (const int depth = in.depth(); in.depth() >= depth;) {
        noteEditorKeys(in, actor);
        const Scanner::Token token = in.take();
        in.leaveTo(depth);
        const std::string word = upperCase(token.text);
        if (in.depth() < depth) return;
        if (in.accept(":")) {
            if (word == "SPAWN") actor.sprite = "";
            isInSpawn |= word == "SPAWN";
        } else if (word == "STOP" || word == "LOOP" || word == "WAIT" || word == "FAIL") {
            isInSpawn = false;
        } else if (word == "GOTO") {
            // What it goes to is likeliest to look like the class's other states, or its parent's.
            if (std::exchange(isInSpawn, false)) actor.sprite.reset();
        } else if (word.size() == kSpriteLetters && in.isOnSameLine() &&
                   in.peek().kind != Scanner::Token::Kind::Symbol) {
            const std::string frames = upperCase(in.take().text);
            if (frames.empty() || frames[0] < 'A' || frames[0] > ']' || !in.nextIsNumber() || word == "TNT1" ||
                word == "####" || word == "----")
                continue;
            if (!actor.anySprite) actor.anySprite = word + frames[0];
            if (std::exchange(isInSpawn, false)) actor.sprite = word + frames[0];
        }
    }
}

void readFlag(const std::string& flag, bool isOn, ActorClass& actor) {
    if (flag == "solid") actor.solid = isOn;
    if (flag == "ismonster") actor.isMonster = isOn;
    if (flag == "spawnceiling") actor.hangs = isOn;
}

void readProperty(Scanner& in, const std::string& key, ActorClass& actor) {
    // A figure that is worked out from constants stays the parent's.
    const auto read = [&](std::optional<double>& figure) {
        if (in.nextIsNumber()) figure = in.number();
    };
    if (key == "radius") read(actor.radius);
    if (key == "height") read(actor.height);
    if (key == "health") read(actor.health);
    if (key == "scale" || key == "xscale") read(actor.scaleX);
    if (key == "scale") actor.scaleY = actor.scaleX;
    if (key == "yscale") read(actor.scaleY);
    if (key == "monster") actor.solid = actor.isMonster = true;
    if (key == "clearflags") actor.solid = actor.isMonster = actor.hangs = false;
    if (key == "tag" && in.peek().kind == Scanner::Token::Kind::Text) actor.tag = in.name();
    if (key == "states") readStates(in, actor);
    // These are of DECORATE's oldest form.
    if (key == "doomednum") actor.number = in.whole();
    if (key == "sprite") actor.sprite = upperCase(in.name());
    if (key == "solid" || key == "spawnceiling") readFlag(key, /*isOn=*/true, actor);
}

/// To the end of the braces that have just been opened.
void readProperties(Scanner& in, ActorClass& actor) {
    for (const int depth = in.depth(); in.depth() >= depth;) {
        noteEditorKeys(in, actor);
        const Scanner::Token token = in.take();
        const bool isSign = token.kind == Scanner::Token::Kind::Symbol && (token.text == "+" || token.text == "-");
        if (isSign && in.peek().kind == Scanner::Token::Kind::Word) {
            readFlag(in.keyword(), token.text == "+", actor);
        } else if (token.kind == Scanner::Token::Kind::Word) {
            readProperty(in, lowerCase(token.text), actor);
        }
        in.leaveTo(depth);
    }
}

}  // namespace

void readDecorate(ModReader& reader, ModActors& actors) {
    reader.parseEach("DECORATE", [&](Scanner& in) {
        if (in.accept(";")) return;
        if (in.nextIs("const") || in.nextIs("enum") || in.nextIs("damagetype")) return skipDeclaration(in);
        // The oldest form has no keyword, or one of these.
        const bool isPickUp = in.accept("pickup");
        const bool isActor = !isPickUp && in.accept("actor");
        if (!isPickUp && !isActor && !in.accept("breakable")) in.accept("projectile");
        ActorClass actor{.name = in.name(), .parent = isPickUp ? "inventory" : ""};
        if (isActor && in.accept(":")) actor.parent = in.keyword();
        if (isActor && in.accept("replaces")) actor.replaces = in.keyword();
        if (isActor && in.nextIsNumber()) actor.number = in.whole();
        in.accept("native");
        in.expect("{");
        // Even with a fault further on, the thing is known.
        readProperties(in, actors.classes.emplace_back(std::move(actor)));
    });
}

void readZScript(ModReader& reader, ModActors& actors) {
    reader.parseEach("ZSCRIPT", [&](Scanner& in) {
        if (in.accept("version")) return void(in.name());
        if (!in.accept("class")) return skipDeclaration(in);
        ActorClass actor{.name = in.name()};
        if (in.accept(":")) actor.parent = in.keyword();
        while (!in.nextIs("{") && !in.nextIs(";")) {
            if (in.accept("replaces")) {
                actor.replaces = in.keyword();
            } else {
                in.take();
            }
        }
        // A class that ends its head with a semicolon has the rest of its file.
        const bool isOpenEnded = in.take().text == ";";
        ActorClass& own = actors.classes.emplace_back(std::move(actor));
        while (isOpenEnded ? !in.atEnd() : in.depth() > 0) {
            const int depth = in.depth();
            noteEditorKeys(in, own);
            if (in.accept("default") && in.accept("{")) {
                readProperties(in, own);
            } else if (in.accept("states")) {
                readStates(in, own);
            } else {
                in.take();
                in.leaveTo(depth);
            }
        }
    });
}

}  // namespace merlon
