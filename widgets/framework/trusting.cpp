#include "widgets/framework/trusting.h"

#include <QAbstractButton>
#include <QDir>
#include <QMessageBox>
#include <QSettings>

#include "core/storage/files.h"
#include "core/storage/resources.h"
#include "widgets/framework/strings.h"

namespace merlon {

QString TrustQuestion::settingsKey() const {
    const QString folder = levelPath_.empty() ? "untitled" : QFileInfo(qs(realPath(levelPath_))).path();
    // A slash would make groups of the folders.
    return "trusted/" + folder.toUtf8().toPercentEncoding();
}

Trust TrustQuestion::trust() const {
    Trust trust;
    trust.addInput(levelPath_);
    for (const QString& path : QSettings().value(settingsKey()).toStringList()) trust.add(path.toStdString());
    trust.onRefusal = [refused = refused_](const std::vector<std::string>& files) { *refused = files; };
    return trust;
}

bool TrustQuestion::ask(QWidget& parent) const {
    if (refused_->empty()) return false;
    constexpr int kMostShown = 10;
    QStringList lines;
    QStringList places;
    for (const std::string& file : *refused_) {
        const QString shown = QDir::toNativeSeparators(qs(file));
        lines << "• " + (isGameFile(file) ? Text::tr("the art of %1, which is not known to be a free game").arg(shown)
                                          : shown);
        places << (isGameFile(file) ? qs(file) : QFileInfo(qs(file)).path());
    }
    QMessageBox box(
        QMessageBox::Warning, "Merlon",
        Text::tr("Anyone who gets the file will also get these, which are not the level's own:\n\n%1\n\n"
                 "Include them only if you mean to hand them on. Merlon will then not ask again about their "
                 "folders, for the levels in this one.")
            .arg(lines.mid(0, kMostShown).join('\n') + (lines.size() > kMostShown ? "\n…" : "")),
        QMessageBox::Yes | QMessageBox::Cancel, &parent);
    box.setTextFormat(Qt::PlainText);
    if (lines.size() > kMostShown) box.setDetailedText(lines.join('\n'));
    box.button(QMessageBox::Yes)->setText(Text::tr("Include Them"));
    box.setDefaultButton(QMessageBox::Cancel);
    if (box.exec() != QMessageBox::Yes) return false;
    places += QSettings().value(settingsKey()).toStringList();
    places.removeDuplicates();
    QSettings().setValue(settingsKey(), places);
    refused_->clear();
    return true;
}

}  // namespace merlon
