#pragma once

#include <QPlainTextEdit>

#include "core/script/program.h"

namespace merlon {

/// Merlon Basic or ACS with colours, line numbers and a mark on its error.
class ScriptEditor : public QPlainTextEdit {
public:
    ScriptEditor();

    enum class Language : std::uint8_t { Basic, Acs };
    void setLanguage(Language language);
    /// The host's words, which are coloured as the language's own are.
    void setWords(script::Vocabulary words);
    void markError(std::optional<script::Place> place);
    /// Called when it loses the focus.
    std::function<void()> onLeft;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Highlighter;
    Highlighter* highlighter_;
    QWidget* gutter_;
    int errorLine_ = 0;
};

}  // namespace merlon
