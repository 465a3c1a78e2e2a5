#include "core/scene/mentions.h"

#include "core/script/builtins.h"
#include "core/script/tokens.h"
#include "core/sim/story.h"

namespace merlon {

void Mentions::add(std::string_view source) {
    const Result<std::vector<script::Token>> tokens = script::tokensOf(source);
    if (!tokens) return;
    for (const script::Token& token : *tokens)
        (token.kind == script::Token::kText ? texts : names).insert(script::lowered(token.text));
    for (std::size_t i = 0; i < tokens->size(); ++i) {
        if (!(*tokens)[i].is("finish")) continue;
        std::vector<std::string> given;
        for (std::size_t at = i + 1;
             at < tokens->size() && (*tokens)[at].kind != script::Token::kLineEnd && !(*tokens)[at].is("else"); ++at) {
            if ((*tokens)[at].kind == script::Token::kText) given.push_back(script::lowered((*tokens)[at].text));
        }
        given.resize(2);
        finishes.emplace(given[0], given[1]);
    }
    const Result<script::Program> program = script::compile(source, sim::storyWords());
    if (!program) return;
    for (const script::Instruction& instruction : program->code) {
        if (instruction.code == script::Instruction::kWord)
            words.insert(script::wordOf(*program, instruction.operand).name);
    }
}

bool Mentions::maySay(const std::string& name) const {
    // A name may be put together, as in "door" + 2, and a tag may be worked out.
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return stem.empty() || texts.contains(name) || texts.contains(stem);
}

bool Mentions::mayCall(const sim::Cue& cue, sim::Cue::Verb verb) const {
    static constexpr std::array kVerbs{"open", "close", "teleport"};
    return names.contains(kVerbs.at(verb)) && (maySay(cue.name) || names.contains("me"));
}

}  // namespace merlon
