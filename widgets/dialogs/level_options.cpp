#include "widgets/dialogs/level_options.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include "core/edit/games/translation.h"
#include "core/storage/doom_game.h"
#include "core/storage/files.h"
#include "core/storage/games.h"
#include "core/storage/map_files.h"
#include "core/storage/resources.h"
#include "widgets/dialogs/path_list.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/task.h"

namespace merlon {
namespace {

class LevelDialog : public QDialog {
    MERLON_TRANSLATES(LevelDialog)

public:
    enum class Subject : std::uint8_t { NewLevel, OpenLevel };

    LevelDialog(QWidget& parent, OpenOptions initial, Subject subject)
        : QDialog(&parent), initial_(std::move(initial)), isNew_(subject == Subject::NewLevel) {
        setWindowTitle(isNew_ ? tr("New Level") : tr("Level Options"));
        resize(720, 380);
        std::vector<std::string> others = initial_.resources;
        if (!others.empty() && isGameFile(others[0])) {
            ownIwad_ = qs(others[0]);
            others.erase(others.begin());
        }
        resources_ = new PathList("resources", PathList::Takes::Resources, others);
        resources_->setToolTip(tr("WADs, PK3s, folders and DeHackEd patches. Later ones win."));
        resources_->onRefused = [this](const QString& why) { note(why); };
        layOut();
        listGames();
        connect(games_, &QListWidget::currentRowChanged, this, &LevelDialog::showGame);
        connect(games_, &QListWidget::itemDoubleClicked, this, &LevelDialog::accept);
        connect(iwad_, &QComboBox::activated, this, &LevelDialog::takeIwad);
        showGame();
    }

    /// The other maps of the level's file.
    std::vector<std::string> takenSlots;

    void note(const QString& text) { note_->setText(text); }

    [[nodiscard]] OpenOptions options() const {
        OpenOptions chosen = initial_;
        chosen.game = game().name;
        chosen.resources = resources_->paths();
        if (const QString iwad = iwad_->currentData().toString(); !iwad.isEmpty())
            chosen.resources.insert(chosen.resources.begin(), iwad.toStdString());
        chosen.format = static_cast<MapFormat>(format_->currentData().toInt());
        if (!game().isMerlons()) chosen.map = slot_->currentText().trimmed().toUpper().toStdString();
        return chosen;
    }

    void accept() override {
        static const QRegularExpression lumpName(R"(^[A-Z0-9_\-]{1,8}$)");
        const std::string map = options().map;
        if (!game().isMerlons() && (isNew_ || map != initial_.map) && !qs(map).contains(lumpName))
            return note(tr("A slot is up to eight letters and digits, such as MAP01 or E1M1."));
        if (std::count(takenSlots.begin(), takenSlots.end(), map) > 0)
            return note(tr("The level's file has another map in %1.").arg(qs(map)));
        QDialog::accept();
    }

private:
    [[nodiscard]] const GameConfig& game() const { return known_.at(games_->currentRow())->game; }

    void layOut() {
        games_->setObjectName("games");
        games_->setFixedWidth(fontMetrics().averageCharWidth() * 36);
        iwad_->setObjectName("iwad");
        iwad_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        format_->setObjectName("format");
        slot_->setObjectName("slot");
        slot_->setEditable(true);
        slot_->setInsertPolicy(QComboBox::NoInsert);
        slot_->setCompleter(nullptr);
        note_->setObjectName("options-note");
        note_->setWordWrap(true);
        note_->setTextFormat(Qt::PlainText);
        note_->setForegroundRole(QPalette::Highlight);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        if (isNew_) buttons->button(QDialogButtonBox::Ok)->setText(tr("Start"));
        connect(buttons, &QDialogButtonBox::accepted, this, &LevelDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

        form_->addRow(tr("IWAD"), iwad_);
        form_->addRow(tr("Format"), format_);
        form_->addRow(tr("Slot"), slot_);
        auto* right = new QVBoxLayout;
        right->addLayout(form_);
        right->addWidget(new QLabel(initial_.project.empty() ? tr("Resources") : tr("Resources, after the project's")));
        right->addWidget(resources_, 1);
        auto* grid = new QGridLayout(this);
        grid->addWidget(games_, 0, 0);
        grid->addLayout(right, 0, 1);
        grid->addWidget(note_, 1, 0, 1, 2);
        grid->addWidget(buttons, 2, 0, 1, 2);
        games_->setFocus();
    }

    void listGames() {
        // A project that names its game leaves its levels no choice.
        const Result<Project> project = initial_.project.empty() ? Error() : openProject(initial_.project);
        const bool isSettled = project && gameNamed(project->game, initial_.project);
        std::vector<Result<DefinitionsPtr>> read;
        runTask(tr("Reading the games"), [&](const Progress&) {
            for (const std::string& name : isSettled ? std::vector{project->game} : gameNames(initial_.project))
                read.push_back(gameNamed(name, initial_.project));
        });
        for (const Result<DefinitionsPtr>& definitions : read) {
            if (!definitions) {
                note(qs(definitions.error().message));
                continue;
            }
            const GameConfig& config = known_.emplace_back(*definitions)->game;
            auto* item = new QListWidgetItem(qs(config.title), games_);
            if (!config.isMerlons() && installedIwads(config).empty()) {
                item->setForeground(palette().placeholderText());
                item->setToolTip(tr("None of its IWADs was found: %1").arg(qs(listed(config.iwads)).toHtmlEscaped()));
            }
            if (config.name == initial_.game || games_->count() == 1) games_->setCurrentItem(item);
        }
        if (!known_.empty()) return;
        known_.push_back(builtInGame(std::string(kMerlonGame)));
        games_->setCurrentItem(new QListWidgetItem(qs(known_[0]->game.title), games_));
    }

    void showGame() {
        const std::vector<std::string> installed = installedIwads(game());
        iwad_->clear();
        iwad_->addItem(game().isMerlons() ? tr("None") : tr("Whichever is installed"), QString());
        for (const std::string& path : installed) addIwad(qs(path));
        // An IWAD of another game is of no use, unless it is one whose name says nothing.
        const auto isOwnName = [&](const DefinitionsPtr& other) {
            const std::vector<std::string>& names = other->game.iwads;
            return std::count(names.begin(), names.end(), QFileInfo(ownIwad_).fileName().toLower().toStdString()) > 0;
        };
        const bool keepsOwn =
            !ownIwad_.isEmpty() && (game().name == initial_.game || isOwnName(known_.at(games_->currentRow())) ||
                                    std::none_of(known_.begin(), known_.end(), isOwnName));
        const bool takesFirst =
            !game().isMerlons() && !installed.empty() && initial_.project.empty() && (isNew_ || !ownIwad_.isEmpty());
        iwad_->setCurrentIndex(keepsOwn ? addIwad(ownIwad_) : static_cast<int>(takesFirst));
        iwad_->addItem(tr("Another…"));

        format_->clear();
        for (const MapFormat format : game().formats) format_->addItem(formatInWords(format), static_cast<int>(format));
        if (initial_.format && (game().name == initial_.game || game().isMerlons()))
            format_->setCurrentIndex(std::max(0, format_->findData(static_cast<int>(*initial_.format))));
        for (QWidget* field : {format_, slot_}) form_->setRowVisible(field, !game().isMerlons());
        showSlots();
    }

    /// Returns its place in the list.
    int addIwad(const QString& path) {
        if (const int known = iwad_->findData(path); known >= 0) return known;
        iwad_->insertItem(iwad_->count(),
                          QFileInfo(path).fileName() + "  (" + QDir::toNativeSeparators(QFileInfo(path).path()) + ")",
                          path);
        return iwad_->count() - 1;
    }

    void takeIwad() {
        if (iwad_->currentData().isValid()) return showSlots();
        const QString path = QFileDialog::getOpenFileName(this, tr("The game's IWAD"), {}, "IWAD (*.wad *.WAD)");
        if (isGameFile(path.toStdString())) {
            ownIwad_ = path;
        } else if (!path.isEmpty()) {
            note(tr("%1 is not a whole game. Add it to the resources instead.").arg(QFileInfo(path).fileName()));
        }
        showGame();
    }

    /// The IWAD's own maps are the slots that its engines know.
    void showSlots() {
        const std::string chosen = iwad_->currentData().toString().toStdString();
        const Result<WadContents> iwad =
            game().isMerlons() ? Error() : inspectWad(chosen.empty() ? standInIwad(game(), initial_.map) : chosen);
        slot_->clear();
        for (const std::string& map :
             iwad ? iwad->maps
                  : std::vector<std::string>{game().skies.contains("MAP01") || game().skies.empty() ? "MAP01" : "E1M1"})
            slot_->addItem(qs(map));
        const bool countsOtherwise =
            warpNumbersOf(initial_.map).size() != warpNumbersOf(slot_->currentText().toStdString()).size();
        const bool isAsBefore = game().name == initial_.game && qs(chosen) == ownIwad_;
        if (!isNew_ && (isAsBefore || !countsOtherwise || warpNumbersOf(initial_.map).empty()))
            slot_->setCurrentText(qs(initial_.map));
    }

    OpenOptions initial_;
    bool isNew_;
    /// The level's own, or one that the user has looked up.
    QString ownIwad_;
    /// One for each row of the list.
    std::vector<DefinitionsPtr> known_;
    QListWidget* games_ = new QListWidget;
    QFormLayout* form_ = new QFormLayout;
    QComboBox* iwad_ = new QComboBox;
    QComboBox* format_ = new QComboBox;
    QComboBox* slot_ = new QComboBox;
    PathList* resources_;
    QLabel* note_ = new QLabel;
};

Result<Level> withLevelOptions(Level level, const GameConfig& shown, const OpenOptions& options, Losses& losses) {
    // Within a family the level is translated from the game that it was shown as, though that was only a guess. The
    // choice of another family says that the guess was wrong.
    if (const Result<DefinitionsPtr> to = gameNamed(options.game, options.project);
        to && (*to)->game.family == shown.family) {
        Origin named = *level.origin;
        named.game = shown.name;
        level.origin = std::move(named);
    }
    Result<Level> changed = forGame(level, options.game, options.format, losses);
    if (!changed) return changed;
    Origin origin = *changed->origin;
    origin.mapName = options.map;
    changed->origin = std::move(origin);
    Settings settings = *changed->settings;
    settings.resources = options.resources;
    changed->settings = std::move(settings);
    return changed;
}

bool agreesToLose(QWidget& parent, const Losses& losses) {
    constexpr qsizetype kMostShown = 12;
    QStringList lines;
    for (const Loss& loss : losses) lines << "• " + qs(loss.message);
    if (lines.isEmpty()) return true;
    QMessageBox box(QMessageBox::Warning, "Merlon",
                    Text::tr("Not all of the level has an equal there. Undo brings it back.") + "\n\n" +
                        lines.mid(0, kMostShown).join('\n'),
                    QMessageBox::Yes | QMessageBox::Cancel, &parent);
    if (lines.size() > kMostShown) box.setDetailedText(lines.join('\n'));
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Yes)->setText(Text::tr("Translate"));
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Yes;
}

}  // namespace

std::optional<OpenOptions> askForNewLevel(QWidget& parent, const std::string& project) {
    constexpr const char* kLastGameKey = "files/game";
    const std::string last = QSettings().value(kLastGameKey, qs(std::string(kMerlonGame))).toString().toStdString();
    LevelDialog dialog(parent, {.game = last, .project = project}, LevelDialog::Subject::NewLevel);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    QSettings().setValue(kLastGameKey, qs(dialog.options().game));
    return dialog.options();
}

void editLevelOptions(QWidget& parent, Session& session) {
    const Level level = session.document().committed().level();
    const OpenOptions before{.map = session.mapName().toStdString(),
                             .resources = level.settings->resources,
                             .game = session.definitions().game.name,
                             .format = level.origin->format,
                             .project = level.settings->project};
    LevelDialog dialog(parent, before, LevelDialog::Subject::OpenLevel);
    dialog.note(qs(listed(session.assetWarnings(), 4)));
    if (const Result<WadContents> file = session.ownsPath() ? inspectWad(session.home().path) : Error()) {
        dialog.takenSlots = file->maps;
        std::erase(dialog.takenSlots, before.map);
    }
    if (dialog.exec() != QDialog::Accepted) return;

    const OpenOptions after = dialog.options();
    Losses losses;
    const Result<Level> changed =
        resultOfTask(Text::tr("Translating the level…"), [&, shown = session.definitions().game](const Progress&) {
            return withLevelOptions(level, shown, after, losses);
        });
    if (!changed) return session.workspace().say(changed.error().message);
    if (!agreesToLose(parent, losses)) return;
    if (after.map != before.map || after.format != before.format || after.game != before.game)
        session.forgetSaveOptions();
    session.workspace().tools.apply(Text::tr("Change level options").toStdString(),
                                    [&](const Topology& old) { return old.updated(*changed); });
}

}  // namespace merlon
