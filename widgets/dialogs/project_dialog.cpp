#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "core/storage/games.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/dialogs/path_list.h"

namespace merlon {
namespace {

class ProjectDialog : public QDialog {
    MERLON_TRANSLATES(ProjectDialog)

public:
    ProjectDialog(QWidget& parent, const std::string& path, const Project& project)
        : QDialog(&parent),
          initial_(project),
          folder_(QFileInfo(qs(path)).dir()),
          resources_(new PathList("project-resources", PathList::Takes::Resources, project.resources)),
          assets_(new PathList("project-assets", PathList::Takes::Folders, project.assets)) {
        setWindowTitle(tr("Project Settings"));
        resize(600, 520);
        title_->setObjectName("project-title");
        title_->setText(qs(project.title));
        game_->setObjectName("project-game");
        game_->addItem(tr("Each level's own"), QString());
        for (const std::string& name : gameNames(path)) {
            const Result<DefinitionsPtr> game = gameNamed(name, path);
            game_->addItem(qs(game ? (*game)->game.title : name), qs(name));
        }
        game_->setCurrentIndex(std::max(0, game_->findData(qs(project.game))));
        prefabs_->setObjectName("project-prefabs");
        prefabs_->setPlaceholderText(tr("Your own, outside the project"));
        prefabs_->setToolTip(tr("A folder, from the project's own"));
        if (!project.prefabs.empty()) prefabs_->setText(folder_.relativeFilePath(qs(project.prefabs)));
        auto* note = new QLabel;
        note->setWordWrap(true);
        note->setTextFormat(Qt::PlainText);
        note->setForegroundRole(QPalette::Highlight);
        resources_->onRefused = [note](const QString& why) { note->setText(why); };
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

        auto* form = new QFormLayout(this);
        form->addRow(tr("Title"), title_);
        form->addRow(tr("Game"), game_);
        for (PathList* list : {resources_, assets_}) {
            list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
            form->addRow(list == assets_ ? tr("Asset folders") : tr("Resources"), list);
        }
        form->addRow(tr("Prefab folder"), prefabs_);
        QWidget* player = playerFields();
        form->addRow(tr("Player"), player);
        form->addRow(note);
        form->addRow(buttons);
        const auto showPlayer = [this, form, player, path] {
            const Result<DefinitionsPtr> game = gameNamed(game_->currentData().toString().toStdString(), path);
            form->setRowVisible(player, !game || (*game)->game.isMerlons());
        };
        connect(game_, &QComboBox::currentIndexChanged, this, showPlayer);
        showPlayer();
    }

    [[nodiscard]] Project project() const {
        Project chosen = initial_;
        chosen.title = title_->text().trimmed().toStdString();
        chosen.game = game_->currentData().toString().toStdString();
        chosen.resources = resources_->paths();
        chosen.assets = assets_->paths();
        const QString prefabs = prefabs_->text().trimmed();
        chosen.prefabs = prefabs.isEmpty() ? "" : QDir::cleanPath(folder_.absoluteFilePath(prefabs)).toStdString();
        for (const auto& [property, box] : player_) {
            if (box->value() != numberIn(property.valueIn(initial_.player)))
                chosen.player.set(property.key, box->value());
        }
        return chosen;
    }

private:
    QWidget* playerFields() {
        constexpr int kColumns = 3;
        auto* holder = new QWidget;
        auto* grid = new QGridLayout(holder);
        grid->setContentsMargins({});
        const DefinitionsPtr own = builtInGame(std::string(kMerlonGame));
        for (const PropertyType& property : own->components.at("environment").properties) {
            if (!property.key.starts_with("player_")) continue;
            auto* box = new QDoubleSpinBox;
            box->setObjectName("project-" + qs(property.key));
            box->setPrefix(qs(property.name) + " ");
            box->setDecimals(1);
            box->setRange(property.least, property.most);
            box->setSingleStep(property.step);
            box->setValue(numberIn(property.valueIn(initial_.player)).value_or(0));
            const auto place = static_cast<int>(player_.size());
            grid->addWidget(box, place / kColumns, place % kColumns);
            player_.emplace_back(property, box);
        }
        return holder;
    }

    Project initial_;
    QDir folder_;
    QLineEdit* title_ = new QLineEdit;
    QComboBox* game_ = new QComboBox;
    PathList* resources_;
    PathList* assets_;
    QLineEdit* prefabs_ = new QLineEdit;
    std::vector<std::pair<PropertyType, QDoubleSpinBox*>> player_;
};

}  // namespace

std::optional<Project> askForProjectSettings(QWidget& parent, const std::string& path, const Project& project) {
    ProjectDialog dialog(parent, path, project);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.project()) : std::nullopt;
}

}  // namespace merlon
