#include <QCursor>
#include <QTimer>

#include "widgets/framework/chooser.h"
#include "widgets/framework/observing.h"
#include "widgets/framework/waiting.h"
#include "widgets/shell/commands.h"

namespace merlon {
namespace {

/// A list at the pointer. Both windows show the answer that is marked.
void ask(Editor& editor, const Question& question) {
    Workspace& workspace = editor.session.workspace();
    std::vector<Chooser::Entry> entries;
    for (const Question::Answer& answer : question.answers) entries.push_back({{}, qs(answer.text), qs(answer.aside)});
    const auto isCurrent = [&workspace, asked = workspace.document.committed().level()] {
        return workspace.document.committed().level() == asked;
    };
    const QRect place(QCursor::pos() + QPoint(24, 16),
                      QSize(440, std::min(290, 80 + 17 * static_cast<int>(entries.size()))));
    auto* chooser =
        new Chooser(&editor.windows.planWindow(), place, entries, 0, [&workspace, question, isCurrent](int index) {
            if (isCurrent()) workspace.tools.perform([&] { return question.answers[index].propose(); });
        });
    chooser->setTitle(qs(question.text));
    chooser->onMarked = [&workspace, question](int index) {
        workspace.tools.preview([&] { return question.answers[index].propose(); });
    };
    chooser->onMarked(0);
    chooser->onHidden = [&workspace] { workspace.tools.preview(std::nullopt); };
}

}  // namespace

void showQuestions(Editor& editor) {
    observe(&editor.windows, editor.session.workspace().tools.asked, [&editor](const Question& question) {
        // The tool that asks is still to be put down, which would end the first answer's preview.
        soon(&editor.windows, [&editor, question] { ask(editor, question); });
    });
}

}  // namespace merlon
