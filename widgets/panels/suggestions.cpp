#include "widgets/panels/suggestions.h"

#include <QFileDialog>
#include <QTimer>

#include "widgets/framework/chooser.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/strings.h"
#include "widgets/framework/waiting.h"

namespace merlon {
namespace {

QStringList suggestionsOf(const Workspace& workspace, PropertyType::Kind kind) {
    using Kind = PropertyType::Kind;
    QStringList all;
    const Model* model = selectedModel(workspace);
    if (kind == Kind::Frames && model) {
        for (const Rig::Animation& animation : model->rig.animations) all << qs(animation.name);
    } else if (kind == Kind::Parts && model) {
        for (const Model::Group& piece : model->namedPieces()) all << qs(piece.name);
    } else if (kind == Kind::Sound) {
        for (const auto& [name, source] : workspace.view.assets().sounds.listing()) all << qs(name);
    } else if (kind == Kind::Object) {
        for (const auto& [id, object] : workspace.document.committed().level().objects) all << qs(object.name.text());
        all.sort(Qt::CaseInsensitive);
        for (const auto& [type, known] : workspace.view.assets().definitions.objects) {
            if (known.instance().component(component::kModel)) all << qs(known.name);
        }
    }
    all.removeAll(QString());
    all.removeDuplicates();
    return all;
}

void askForSoundFile(QLineEdit* line, const std::function<void(const QString&)>& choose) {
    auto* dialog = new QFileDialog(line->window(), {}, {}, nameFilter(Text::tr("Sounds"), kSoundFile));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, line, choose);
    dialog->open();
}

}  // namespace

bool hasSuggestions(PropertyType::Kind kind) { return kind >= PropertyType::Kind::Frames; }

const Model* selectedModel(const Workspace& workspace) {
    for (const ObjectId id : workspace.document.selection().objects()) {
        const Prop* prop = workspace.view.scene().props().find(id);
        if (prop && prop->hasModel()) return prop->mesh->model.get();
    }
    return nullptr;
}

void suggest(Session& session, QLineEdit* line, PropertyType::Kind kind,
             const std::function<void(const QString&)>& choose) {
    using Kind = PropertyType::Kind;
    const QStringList texts =
        QStringList(kind == Kind::Sound ? 2 : 1, QString()) + suggestionsOf(session.workspace(), kind);
    QStringList hidden = line->text().toLower().split(',', Qt::SkipEmptyParts);
    for (QString& part : hidden) part = part.trimmed();
    std::vector<Chooser::Entry> entries;
    for (const QString& text : texts)
        entries.push_back({{}, text, kind == Kind::Parts && hidden.contains(text) ? Text::tr("hidden") : QString()});
    entries[0].text = Text::tr("none");
    if (kind == Kind::Sound) entries[1].text = Text::tr("A file…");
    const auto chosen = [=](int index) {
        // Once the list has closed.
        if (kind == Kind::Sound && index == 1) return soon(line, [=] { askForSoundFile(line, choose); });
        if (kind != Kind::Parts || index == 0) return choose(texts[index]);
        QStringList parts = hidden;
        if (parts.removeAll(texts[index]) == 0) parts << texts[index];
        choose(parts.join(", "));
    };
    const QSize size(240, std::min<int>(380, 64 + 20 * texts.size()));
    auto* chooser = new Chooser(line, {line->mapToGlobal(line->rect().bottomRight()) - QPoint(size.width(), 0), size},
                                entries, -1, chosen);
    if (kind != Kind::Sound) return;
    chooser->onMarked = [&session, texts](int index) { session.previewSound(texts[index].toStdString()); };
    chooser->onHidden = [&session] { session.previewSound({}); };
}

}  // namespace merlon
