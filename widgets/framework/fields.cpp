#include "widgets/framework/fields.h"

#include <QKeyEvent>
#include <QLabel>
#include <QVBoxLayout>

#include "widgets/framework/pictures.h"
#include "widgets/framework/texture_browser.h"

namespace merlon {
namespace {

constexpr int kTileSide = 56;

}  // namespace

NumberChange numberChangeFrom(QString text) {
    text = text.simplified().remove(' ').replace(',', '.').replace(QChar(0x2212), '-');
    const qsizetype prefix = text.startsWith("++") || text.startsWith("--")
                                 ? 2
                                 : text.startsWith('+') || text.startsWith('*') || text.startsWith('/');
    const std::optional<double> parsed = parseNumber(text.mid(prefix).toStdString());
    if (!parsed || (text[0] == '/' && *parsed == 0)) return {};
    return [number = *parsed, operation = prefix > 0 ? text[0].toLatin1() : '='](double old) {
        switch (operation) {
            case '+':
                return old + number;
            case '-':
                return old - number;
            case '*':
                return old * number;
            case '/':
                return old / number;
            default:
                return number;
        }
    };
}

CommittingLine::CommittingLine() {
    setMinimumWidth(36);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (!isModified()) return;
        const QString typed = text().trimmed();
        setText(shown_);
        onCommitted(typed);
    });
}

void CommittingLine::showValues(const QStringList& values) {
    const bool mixed = values.count(values.value(0)) != values.size();
    shown_ = mixed ? QString() : values.value(0);
    setPlaceholderText(mixed ? tr("mixed") : QString());
    if (isModified() && hasFocus()) return;
    setText(shown_);
    setCursorPosition(0);
    if (hasFocus()) selectAll();
}

void CommittingLine::keyPressEvent(QKeyEvent* event) {
    freshFocus_ = false;
    if (event->key() == Qt::Key_Escape) setText(shown_);
    QLineEdit::keyPressEvent(event);
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) clearFocus();
}

void CommittingLine::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    freshFocus_ = event->reason() == Qt::MouseFocusReason;
}

// The first click selects the value, so that typing replaces it.
void CommittingLine::mousePressEvent(QMouseEvent* event) {
    QLineEdit::mousePressEvent(event);
    if (std::exchange(freshFocus_, false)) selectAll();
}

NumberField::NumberField(double step, std::function<void(const NumberChange&)> change,
                         std::function<void(const QString&)> refuse)
    : step_(step), change_(std::move(change)) {
    setToolTip(tr("A number, or a change to each value: +8, --8, *2, /2"));
    onCommitted = [this, refuse = std::move(refuse)](const QString& typed) {
        if (const NumberChange meaning = numberChangeFrom(typed)) {
            change_(meaning);
        } else if (!typed.isEmpty()) {
            refuse(tr("“%1” is not a number, or a change such as +8, --8, *2 or /2.").arg(typed));
        }
    };
}

void NumberField::stepBy(double steps) {
    setModified(false);
    change_([by = steps * step_](double old) { return old + by; });
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        stepBy(event->key() == Qt::Key_Up ? 1 : -1);
    } else {
        CommittingLine::keyPressEvent(event);
    }
}

void NumberField::wheelEvent(QWheelEvent* event) {
    event->setAccepted(hasFocus());
    if (hasFocus() && event->angleDelta().y() != 0) stepBy(event->angleDelta().y() > 0 ? 1 : -1);
}

TextureField::TextureField(Session& session, const QString& id, const QString& caption, TextureUse use,
                           const std::function<void(Name)>& change)
    : session_(session), use_(use), button_(new QToolButton), line_(new CommittingLine) {
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    setFont(small);
    button_->setObjectName(id + "-button");
    button_->setText(caption);
    button_->setToolTip(tr("Choose a texture"));
    button_->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button_->setIconSize({kTileSide, kTileSide});
    button_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button_->setFocusPolicy(Qt::NoFocus);
    button_->setFont(small);
    line_->setObjectName(id);
    line_->setAlignment(Qt::AlignCenter);
    line_->setFont(small);
    line_->onCommitted = [change](const QString& typed) {
        change(typed == "-" ? Name() : Name(typed.toStdString()).upper());
    };
    connect(button_, &QToolButton::clicked, this,
            [this, change] { TextureBrowser::popUp(session_, button_, current_, use_, change); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(button_);
    layout->addWidget(line_);
}

void TextureField::showValues(const std::vector<Name>& names) {
    QStringList texts;
    for (const Name name : names) texts.push_back(name.empty() ? "-" : qs(name.text()));
    line_->showValues(texts);
    current_ = !names.empty() && texts.count(texts[0]) == texts.size() ? names[0] : Name();
    const Texture plain(
        Image(1, 1, Flat{.texture = current_}.isSky() ? rgb(110, 160, 220) : palette().color(QPalette::Base).rgb()));
    const bool pictured = !current_.empty() && !Flat{.texture = current_}.isSky();
    button_->setIcon(thumbnail(pictured ? session_.workspace().view.assets().textures.get(current_, use_) : plain,
                               kTileSide, devicePixelRatioF()));
}

void FlagBox::showValues(std::size_t set, std::size_t all) {
    const Qt::CheckState state = [&]() -> Qt::CheckState {
        if (set == 0) return Qt::Unchecked;
        return set == all ? Qt::Checked : Qt::PartiallyChecked;
    }();
    setCheckState(state);
}

}  // namespace merlon
