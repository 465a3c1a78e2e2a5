#include "widgets/panels/script_editor.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include "core/script/builtins.h"
#include "core/script/tokens.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/theme.h"

namespace merlon {

class ScriptEditor::Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;
    script::Vocabulary words;
    Language language = Language::Basic;

protected:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression parts(
            R"x(("[^"]*"?)|((?:'|\brem\b).*)|(\d[\d.]*)|([\w$]+))x",
            QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
        static const QRegularExpression acsParts(R"x(("(?:[^"\\]|\\.)*"?)|(//.*|/\*.*?(?:\*/|$))|(\d[\w.]*)|(#?\w+))x");
        static const QRegularExpression acsKeyword(
            "^(#.*|script|function|void|int|str|bool|if|else|while|until|do|for|switch|case|default|break|continue|"
            "return|"
            "restart|suspend|terminate|world|global|const|open|enter|respawn|death|lightning|unloading|net)$");
        const bool isAcs = language == Language::Acs;
        const auto hue = [](int degrees) { return QColor::fromHsl(degrees, 170, theme().dark ? 170 : 85); };
        for (const QRegularExpressionMatch& part : (isAcs ? acsParts : parts).globalMatch(text)) {
            const std::string name = part.captured().toLower().toStdString();
            const auto isIn = [&](script::Vocabulary all) {
                return std::any_of(all.begin(), all.end(), [&](const script::Word& word) { return word.name == name; });
            };
            const QColor ofName = [&]() -> QColor {
                if (isAcs) return qs(name).contains(acsKeyword) ? hue(32) : theme().text;
                if (script::isKeyword(name)) return hue(32);
                return isIn(words) || isIn(script::builtins()) ? hue(205) : theme().text;
            }();
            const std::array colours{hue(105), theme().dimText, hue(280), ofName};
            setFormat(static_cast<int>(part.capturedStart()), static_cast<int>(part.capturedLength()),
                      colours.at(part.lastCapturedIndex() - 1));
        }
    }
};

ScriptEditor::ScriptEditor() : highlighter_(new Highlighter(document())), gutter_(new QWidget(this)) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setStyleHint(QFont::Monospace);
    setFont(fixed);
    setLineWrapMode(NoWrap);
    setTabStopDistance(fontMetrics().horizontalAdvance("    "));
    setViewportMargins(fontMetrics().horizontalAdvance("9999 "), 0, 0, 0);
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void ScriptEditor::setLanguage(Language language) { highlighter_->language = language; }

void ScriptEditor::setWords(script::Vocabulary words) { highlighter_->words = words; }

void ScriptEditor::markError(std::optional<script::Place> place) {
    errorLine_ = place ? place->line : 0;
    gutter_->update();
    const QTextBlock block = document()->findBlockByNumber(errorLine_ - 1);
    if (!place || !block.isValid()) return setExtraSelections({});
    QTextEdit::ExtraSelection line{QTextCursor(block), {}};
    line.format.setBackground(withAlpha(theme().warning, 40));
    line.format.setProperty(QTextFormat::FullWidthSelection, true);
    QTextEdit::ExtraSelection word{QTextCursor(block), {}};
    word.cursor.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor,
                             std::max(0, std::min(place->column - 1, block.length() - 2)));
    word.cursor.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
    if (!word.cursor.hasSelection()) word.cursor.movePosition(QTextCursor::Right, QTextCursor::KeepAnchor);
    word.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    word.format.setUnderlineColor(theme().warning);
    setExtraSelections({line, word});
}

void ScriptEditor::keyPressEvent(QKeyEvent* event) {
    static const QRegularExpression indent("^[ \t]*");
    if (event->key() == Qt::Key_Escape) return clearFocus();
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return QPlainTextEdit::keyPressEvent(event);
    insertPlainText('\n' + indent.match(textCursor().block().text().left(textCursor().positionInBlock())).captured());
    ensureCursorVisible();
}

void ScriptEditor::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    if (onLeft) onLeft();
}

void ScriptEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    gutter_->setGeometry(contentsRect().left(), contentsRect().top(), viewportMargins().left(), viewport()->height());
}

bool ScriptEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != gutter_ || event->type() != QEvent::Paint) return QPlainTextEdit::eventFilter(watched, event);
    QPainter painter(gutter_);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF row = blockBoundingGeometry(block).translated(contentOffset());
        if (row.top() > gutter_->height()) break;
        painter.setPen(block.blockNumber() + 1 == errorLine_ ? theme().warning : theme().dimText);
        painter.drawText(QRectF(0, row.top(), gutter_->width() - 6, row.height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
    return true;
}

}  // namespace merlon
