#include "widgets/viewport/dialogue_box.h"

#include <QKeyEvent>
#include <QVBoxLayout>

#include "widgets/framework/theme.h"

namespace merlon {

DialogueBox::DialogueBox(QWidget& view, Workspace& workspace) : QFrame(&view), workspace_(workspace) {
    hide();
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label_->setAlignment(Qt::AlignTop);
    label_->setObjectName("dialogue");
    label_->setWordWrap(true);
    label_->setTextFormat(Qt::RichText);
    (new QVBoxLayout(this))->addWidget(label_);
    connect(label_, &QLabel::linkActivated, this,
            [this](const QString& number) { workspace_.play.typeInWalk(number.toStdString()); });
}

bool DialogueBox::takeKey(const QKeyEvent& event) {
    if (event.type() != QEvent::KeyPress) return false;
    const int key = event.key();
    if (!command_) {
        if (event.text() == "/") command_.emplace();
        const bool isAsked = !workspace_.play.walk()->game().story().screen().choices.empty();
        if (command_ || !isAsked || key < Qt::Key_1 || key > Qt::Key_9) return isTyping();
        workspace_.play.typeInWalk(std::to_string(key - Qt::Key_0));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape) {
        if (key != Qt::Key_Escape) workspace_.play.typeInWalk(command_->toStdString());
        command_.reset();
    } else if (key == Qt::Key_Backspace) {
        command_->chop(1);
    } else if (!event.text().isEmpty() && event.text()[0].isPrint() && command_->size() < 200) {
        *command_ += event.text();
    }
    return true;
}

void DialogueBox::refresh() {
    if (!workspace_.play.walking()) command_.reset();
    QStringList rows;
    const sim::Story::Screen screen =
        workspace_.play.walking() ? workspace_.play.walk()->game().story().screen() : sim::Story::Screen();
    for (const std::string& line : screen.lines) rows << qs(line).toHtmlEscaped();
    for (std::size_t i = 0; i < screen.choices.size(); ++i)
        rows << QString("<a href='%1' style='text-decoration: none; color: %2'>%1. %3</a>")
                    .arg(QString::number(i + 1), theme().active.name(), qs(screen.choices[i]).toHtmlEscaped());
    if (command_)
        rows << "/ " + (command_->isEmpty() ? "<i>" + tr("look · talk to … · use … · inventory") + "</i>"
                                            : command_->toHtmlEscaped() + "_");
    const Walk* walk = workspace_.play.walking() ? workspace_.play.walk() : nullptr;
    const bool hasStory = !rows.isEmpty() || (walk && !walk->game().world().scripts.empty());
    QStringList gauges;
    for (const std::string& gauge : walk ? walk->painter().state().gauges : std::vector<std::string>())
        gauges << qs(gauge).toHtmlEscaped();
    if (!gauges.isEmpty()) rows.prepend("<b>" + gauges.join(" &nbsp;·&nbsp; ") + "</b>");
    // It stays for the whole of a walk that has scripts, so that the view keeps its size.
    setMinimumHeight(hasStory ? 7 * fontMetrics().height() : 0);
    setVisible(hasStory || !rows.isEmpty());
    label_->setText("<big>" + rows.join("<br>") + "</big>");
}

}  // namespace merlon
