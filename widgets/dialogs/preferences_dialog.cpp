#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QTreeWidget>

#include "widgets/dialogs/dialogs.h"
#include "widgets/dialogs/key_presets.h"
#include "widgets/framework/preferences.h"
#include "widgets/framework/strings.h"

namespace merlon {
namespace {

class KeysPage : public QWidget {
    MERLON_TRANSLATES(Preferences)

public:
    explicit KeysPage(Actions& actions) : actions_(actions) {
        search_->setObjectName("key-search");
        search_->setPlaceholderText(tr("Search commands and keys"));
        list_->setObjectName("key-list");
        list_->setHeaderLabels({tr("Command"), tr("Where"), tr("Keys")});
        list_->setRootIsDecorated(false);
        list_->setUniformRowHeights(true);
        // Fitting the columns to hundreds of commands would be slow.
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list_->setColumnWidth(1, 8 * fontMetrics().averageCharWidth());
        list_->setColumnWidth(2, 24 * fontMetrics().averageCharWidth());
        recorder_->setObjectName("key-recorder");
        for (const auto& [spec, action] : actions.entries()) {
            const QString where = [&, &spec = spec]() -> QString {
                if (spec.scope == Scope::Plan) return tr("Plan");
                return spec.scope == Scope::Viewport ? tr("3D") : QString();
            }();
            new QTreeWidgetItem(list_, {spec.text, where});
        }
        auto* editing = new QHBoxLayout;
        editing->addWidget(new QLabel(tr("New key:")));
        editing->addWidget(recorder_, 1);
        addButton(editing, "key-clear", tr("No Key"), [this] { bind({}); });
        auto* presets = new QHBoxLayout;
        presets->addWidget(note_, 1);
        addButton(presets, "preset-merlon", tr("Merlon's Keys"), [this] { apply(KeyPreset::Merlon); });
        addButton(presets, "preset-doom-builder", tr("Doom Builder's Keys"), [this] { apply(KeyPreset::DoomBuilder); });
        note_->setForegroundRole(QPalette::Highlight);
        note_->setWordWrap(true);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(search_);
        layout->addWidget(list_);
        layout->addLayout(editing);
        layout->addLayout(presets);

        connect(search_, &QLineEdit::textChanged, this, &KeysPage::refresh);
        connect(list_, &QTreeWidget::itemClicked, this, [this] { recorder_->setFocus(); });
        connect(recorder_, &QKeySequenceEdit::keySequenceChanged, this, [this](const QKeySequence& keys) {
            // It reports a key when it is pressed, and again when the recording ends.
            if (keys.isEmpty() || !recorder_->hasFocus()) return;
            // Whether a symbol needs Shift depends on the keyboard, so bindings leave that out.
            const bool symbol =
                keys[0].key() < Qt::Key_Escape && !QChar::isLetter(static_cast<char32_t>(keys[0].key()));
            bind({QKeyCombination(
                symbol ? keys[0].keyboardModifiers() & ~Qt::ShiftModifier : keys[0].keyboardModifiers(),
                keys[0].key())});
            QMetaObject::invokeMethod(recorder_, &QKeySequenceEdit::clear, Qt::QueuedConnection);
            list_->setFocus();
        });
        refresh();
    }

private:
    void addButton(QBoxLayout* layout, const QString& id, const QString& text, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setObjectName(id);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        layout->addWidget(button);
    }

    /// Takes the key from any command that it would clash with.
    void bind(const QList<QKeySequence>& keys) {
        const int row = list_->currentIndex().row();
        note_->setText(row < 0 ? tr("Click a command first.") : QString());
        if (row < 0) return;
        const Actions::Spec& own = actions_.entries().at(row).spec;
        for (const auto& [spec, action] : actions_.entries()) {
            QList<QKeySequence> left = action->shortcuts();
            const bool rivals = spec.scope == own.scope || own.scope == Scope::Everywhere;
            if (spec.id == own.id || !rivals || keys.isEmpty() || left.removeAll(keys[0]) == 0) continue;
            actions_.rebind(spec.id, left);
            note_->setText(tr("Taken from “%1”.").arg(spec.text));
        }
        actions_.rebind(own.id, keys);
        refresh();
    }

    void apply(KeyPreset preset) {
        applyPreset(actions_, preset);
        note_->clear();
        refresh();
    }

    void refresh() {
        for (int row = 0; row < list_->topLevelItemCount(); ++row) {
            QTreeWidgetItem* item = list_->topLevelItem(row);
            item->setText(2, QKeySequence::listToString(actions_.entries().at(row).action->shortcuts(),
                                                        QKeySequence::NativeText));
            item->setHidden(
                !(item->text(0) + ' ' + item->text(2)).contains(search_->text().trimmed(), Qt::CaseInsensitive));
        }
    }

    Actions& actions_;
    QLineEdit* search_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
    QKeySequenceEdit* recorder_ = new QKeySequenceEdit;
    QLabel* note_ = new QLabel;
};

QWidget* generalPage(Actions& actions) {
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    auto* backups = new QSpinBox;
    backups->setRange(0, 20);
    backups->setValue(kBackups.get());
    QObject::connect(backups, &QSpinBox::valueChanged, page, [](int count) { kBackups.set(count); });
    form->addRow(Text::tr("Backups kept beside a file:"), backups);
    const auto option = [&](const QString& text, bool on, const std::function<void(bool)>& set) {
        auto* box = new QCheckBox(text);
        box->setChecked(on);
        QObject::connect(box, &QCheckBox::toggled, page, set);
        form->addRow(box);
    };
    option(Text::tr("Show the welcome view at the start"), kWelcome.get(), [](bool on) { kWelcome.set(on); });
    option(Text::tr("Light theme"), actions["light-theme"]->isChecked(),
           [&actions](bool) { actions["light-theme"]->trigger(); });
    return page;
}

QWidget* testingPage() {
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    const auto program = [&](const QString& label, const char* key, const QString& blank) {
        auto* line = new QLineEdit(QSettings().value(key).toString());
        line->setObjectName(key);
        line->setPlaceholderText(blank);
        QObject::connect(line, &QLineEdit::textChanged, page,
                         [key](const QString& text) { QSettings().setValue(key, text); });
        form->addRow(label, line);
        return line;
    };
    const auto choice = [&](const QString& label, const Preference<int>& preference,
                            const std::vector<std::pair<int, QString>>& choices) {
        auto* box = new QComboBox;
        box->setObjectName(preference.key);
        for (const auto& [number, name] : choices) box->addItem(name, number);
        box->setCurrentIndex(std::max(0, box->findData(preference.get())));
        QObject::connect(box, &QComboBox::currentIndexChanged, page,
                         [box, preference] { preference.set(box->currentData().toInt()); });
        form->addRow(label, box);
    };
    program(Text::tr("Engine:"), kEngineKey, Text::tr("The first that is installed and can play the map"))
        ->setToolTip(Text::tr("A program and any arguments. Put a path with spaces in double quotes."));
    choice(Text::tr("Skill:"), kSkill,
           {{1, Text::tr("1, easiest")},
            {2, Text::tr("2, easy")},
            {3, Text::tr("3, medium")},
            {4, Text::tr("4, hard")},
            {5, Text::tr("5, hardest")}});
    choice(Text::tr("Compatibility:"), kCompatibility,
           {{-1, Text::tr("That of the level's game")},
            {2, "2, Doom II"},
            {3, "3, The Ultimate Doom"},
            {4, "4, Final Doom"},
            {9, "9, Boom"},
            {11, "11, MBF"},
            {21, "21, MBF21"}});
    auto* monsters = new QCheckBox(Text::tr("With monsters"));
    monsters->setObjectName(kMonsters.key);
    monsters->setChecked(kMonsters.get());
    QObject::connect(monsters, &QCheckBox::toggled, page, [](bool on) { kMonsters.set(on); });
    form->addRow(QString(), monsters);
    for (const auto& [label, volume] :
         {std::pair(Text::tr("Volume of sounds:"), kSoundVolume), {Text::tr("Volume of music:"), kMusicVolume}}) {
        auto* box = new QSpinBox;
        box->setObjectName(volume.key);
        box->setRange(0, 100);
        box->setSingleStep(10);
        box->setSuffix("%");
        box->setValue(volume.get());
        QObject::connect(box, &QSpinBox::valueChanged, page, [volume = volume](int share) { volume.set(share); });
        form->addRow(label, box);
    }
    program(Text::tr("ACS compiler:"), kAccKey, Text::tr("The path of acc"));
    return page;
}

}  // namespace

void editPreferences(QWidget& parent, Actions& actions, PreferencesPage page) {
    QDialog dialog(&parent);
    dialog.setWindowTitle(Text::tr("Preferences"));
    dialog.resize(580, 560);
    auto* tabs = new QTabWidget;
    tabs->addTab(new KeysPage(actions), Text::tr("Keys"));
    tabs->addTab(generalPage(actions), Text::tr("General"));
    tabs->addTab(testingPage(), Text::tr("Testing"));
    tabs->setCurrentIndex(static_cast<int>(page));
    auto* close = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(close, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(tabs);
    layout->addWidget(close);
    dialog.exec();
}

}  // namespace merlon
