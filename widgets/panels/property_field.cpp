#include "widgets/panels/property_field.h"

#include <QColorDialog>
#include <QFileDialog>
#include <QPushButton>

#include "core/assets/palette.h"
#include "core/storage/resources.h"
#include "widgets/framework/chooser.h"
#include "widgets/framework/file_filters.h"
#include "widgets/framework/task.h"
#include "widgets/framework/texture_browser.h"
#include "widgets/framework/theme.h"
#include "widgets/framework/waiting.h"
#include "widgets/panels/suggestions.h"

namespace merlon {
namespace {

using Records = std::vector<const Extras*>;

/// Makes the field that suits one property.
class PropertyField {
public:
    PropertyField(Form<Extras>& form, const std::string& type, PropertyType property)
        : form_(form),
          type_(type),
          property_(std::move(property)),
          id_(qs(type + "-" + property_.key)),
          label_(qs(property_.name)) {}

    void add() const {
        using Kind = PropertyType::Kind;
        const PropertyField own = *this;
        if (property_.kind == Kind::Number || property_.kind == Kind::Whole) {
            form_.number(
                id_, label_, property_.step,
                [own](const Extras& values) { return numberIn(own.valueIn(values)).value_or(0); },
                [own](Extras& values, double number) {
                    own.set(values, std::clamp(own.property_.kind == Kind::Whole ? std::round(number) : number,
                                               own.property_.least, own.property_.most));
                });
        } else if (property_.kind == Kind::Flag) {
            form_.flag(
                id_, label_, [own](const Extras& values) { return own.valueIn(values) == Value(true); },
                [own](Extras& values, bool on) { own.set(values, on); });
        } else if (property_.kind == Kind::Colour) {
            addColour();
        } else if (property_.kind == Kind::Palette) {
            addPalette();
        } else if (property_.kind == Kind::Script) {
            addScript();
        } else if (property_.kind == Kind::Choice || property_.kind == Kind::Animation) {
            addChoice();
        } else {
            addText();
        }
    }

private:
    [[nodiscard]] Value valueIn(const Extras& values) const { return property_.valueIn(values); }
    [[nodiscard]] QString textIn(const Extras& values) const { return qs(std::get<std::string>(valueIn(values))); }

    /// The text that all the records share, or nothing.
    [[nodiscard]] std::optional<QString> sharedIn(const Records& records) const {
        const auto same = [&](const Extras* values) { return textIn(*values) == textIn(*records[0]); };
        return std::all_of(records.begin(), records.end(), same) ? std::optional(textIn(*records[0])) : std::nullopt;
    }

    void set(Extras& values, const Value& value) const {
        const Result<Value> fit = property_.checked(value);
        if (fit && *fit == property_.fallback) values.erase(property_.key);
        if (fit && *fit != property_.fallback) values.set(property_.key, *fit);
    }

    void choose(const QString& text) const {
        form_.apply(label_, [&](Extras& values) { set(values, text.toStdString()); });
    }

    [[nodiscard]] QPushButton* newButton() const {
        auto* button = new QPushButton;
        button->setObjectName(id_);
        button->setFocusPolicy(Qt::NoFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        return button;
    }

    void addColour() const {
        QPushButton* button = newButton();
        form_.addField(label_, button);
        form_.watch([button, own = *this](const Records& records) {
            const std::optional<QString> colour = own.sharedIn(records);
            button->setText(colour ? QString() : Text::tr("mixed"));
            if (button->toolTip() == colour.value_or("")) return;
            button->setToolTip(colour.value_or(""));
            button->setStyleSheet(
                colour ? "border: 1px solid palette(mid); border-radius: 3px; min-height: 18px; background: " + *colour
                       : QString());
        });
        QObject::connect(button, &QPushButton::clicked, button, [button, own = *this] {
            auto* dialog = new QColorDialog(QColor(button->toolTip()), button->window());
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->setOption(QColorDialog::DontUseNativeDialog);
            QObject::connect(dialog, &QColorDialog::currentColorChanged, button, [own](const QColor& colour) {
                own.form_.preview([&](Extras& values) { own.set(values, colour.name().toStdString()); });
            });
            QObject::connect(dialog, &QColorDialog::colorSelected, button,
                             [own](const QColor& colour) { own.choose(colour.name()); });
            QObject::connect(dialog, &QDialog::rejected, button,
                             [own] { own.form_.session().workspace().tools.preview(std::nullopt); });
            dialog->open();
        });
    }

    void addScript() const {
        // The script dock edits these two. Any other is only text to Merlon.
        if (type_ != "model" && type_ != "script") return addText();
        QPushButton* button = newButton();
        button->setText(Text::tr("Edit…"));
        form_.addField(label_, button);
        QObject::connect(button, &QPushButton::clicked, button,
                         [own = *this] { own.form_.session().onScriptWanted(own.type_); });
    }

    void addPalette() const {
        QPushButton* button = newButton();
        button->setStyleSheet("text-align: left; padding: 3px 4px;");
        form_.addLongField(label_, button);
        form_.watch([button, own = *this](const Records& records) {
            const std::size_t count =
                paletteFrom(own.textIn(*records[0]).toStdString()).value_or(std::vector<Colour>()).size();
            button->setText("▾ " + (count == 0 ? Text::tr("all colours") : Text::tr("%1 colours").arg(count)));
        });
        const auto take = [own = *this](const std::function<Result<std::string>()>& read) {
            const Result<std::string> palette = resultOfTask(own.label_, [&](const Progress&) { return read(); });
            palette ? own.choose(qs(*palette)) : own.form_.session().workspace().say(palette.error().message);
        };
        const auto chosen = [=, own = *this](int index) {
            if (index == 0) return own.choose("");
            // Without dithering, so few colours turn most textures grey.
            if (index == 1)
                return own.form_.apply(own.label_, [&](Extras& values) {
                    own.set(values, std::string("rgbi"));
                    if (own.type_ == "environment" && !values.find(property::kDither))
                        values.set(property::kDither, 0.5);
                });
            if (index == 2)
                return take(
                    [level = own.form_.session().document().committed().level()] { return doomPaletteFor(level); });
            auto* dialog = new QFileDialog(button->window(), {}, {}, nameFilter(Text::tr("Pictures"), kPictureFile));
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->setFileMode(QFileDialog::ExistingFile);
            QObject::connect(dialog, &QFileDialog::fileSelected, button,
                             [=](const QString& path) { take([&] { return paletteIn(path.toStdString()); }); });
            dialog->open();
        };
        QObject::connect(button, &QPushButton::clicked, button, [=] {
            new Chooser(button, {button->mapToGlobal(button->rect().bottomRight()) - QPoint(240, 0), QSize(240, 144)},
                        {{{}, Text::tr("All colours")},
                         {{}, Text::tr("16 colours (RGBI)")},
                         {{}, Text::tr("Doom's")},
                         {{}, Text::tr("From a picture…")}},
                        -1,
                        // Once the list has closed.
                        [=](int index) { soon(button, [=] { chosen(index); }); });
        });
    }

    /// An animation's choices are those of the first selected model.
    [[nodiscard]] QStringList choices() const {
        QStringList all;
        for (const std::string& choice : property_.choices) all << qs(choice);
        if (property_.kind != PropertyType::Kind::Animation) return all;
        if (const Model* model = selectedModel(form_.session().workspace())) {
            for (const Rig::Animation& animation : model->rig.animations) all << qs(animation.name);
        }
        return QStringList{QString()} + all;
    }

    void addChoice() const {
        QPushButton* button = newButton();
        button->setStyleSheet("text-align: left; padding: 3px 4px;");
        property_.kind == PropertyType::Kind::Animation ? form_.addLongField(label_, button)
                                                        : void(form_.addField(label_, button));
        const auto shown = [](const QString& choice) { return choice.isEmpty() ? Text::tr("none") : choice; };
        form_.watch([=, own = *this](const Records& records) {
            button->setText("▾ " + shown(own.sharedIn(records).value_or(Text::tr("mixed"))).replace('&', "&&"));
        });
        QObject::connect(button, &QPushButton::clicked, button, [=, own = *this] {
            const QStringList all = own.choices();
            std::vector<Chooser::Entry> entries;
            for (const QString& choice : all) entries.push_back({{}, shown(choice)});
            const QSize size(240, std::min<int>(380, 64 + 20 * all.size()));
            new Chooser(button, {button->mapToGlobal(button->rect().bottomRight()) - QPoint(size.width(), 0), size},
                        entries, -1, [=](int index) { own.choose(all[index]); });
        });
    }

    void addText() const {
        const bool isFile = property_.kind == PropertyType::Kind::File;
        CommittingLine* line = form_.text(
            id_, label_, [own = *this](const Extras& values) { return own.textIn(values); },
            [own = *this](Extras& values, const QString& text) {
                const QDir folder = QFileInfo(own.form_.session().path()).dir();
                own.set(values, (holdsAPath(own.type_, own.property_.key, text.toStdString())
                                     ? QDir::cleanPath(folder.absoluteFilePath(text))
                                     : text)
                                    .toStdString());
            });
        if (hasSuggestions(property_.kind)) {
            QObject::connect(line->addAction(icon("find"), QLineEdit::TrailingPosition), &QAction::triggered, line,
                             [line, own = *this] {
                                 suggest(own.form_.session(), line, own.property_.kind,
                                         [own](const QString& text) { own.choose(text); });
                             });
        }
        // The end of a path says more than its start.
        if (isFile || property_.kind == PropertyType::Kind::Sound)
            form_.watch([line](const Records& /*records*/) { line->hasFocus() ? void() : line->end(false); });
        if (!isFile && property_.kind != PropertyType::Kind::Texture) return;
        QObject::connect(
            line->addAction(icon(isFile ? "open" : "find"), QLineEdit::TrailingPosition), &QAction::triggered, line,
            [line, isFile, own = *this] {
                if (!isFile)
                    return TextureBrowser::popUp(own.form_.session(), line, Name(line->text().toStdString()),
                                                 TextureUse::Wall, [own](Name name) { own.choose(qs(name.text())); });
                auto* dialog = new QFileDialog(
                    line->window(), {}, line->text().startsWith(':') ? QString() : QFileInfo(line->text()).path());
                dialog->setAttribute(Qt::WA_DeleteOnClose);
                dialog->setFileMode(QFileDialog::ExistingFile);
                QObject::connect(dialog, &QFileDialog::fileSelected, line,
                                 [own](const QString& path) { own.choose(path); });
                dialog->open();
            });
    }

    Form<Extras>& form_;
    std::string type_;
    PropertyType property_;
    QString id_;
    QString label_;
};

}  // namespace

void addPropertyField(Form<Extras>& form, const std::string& type, const PropertyType& property) {
    PropertyField(form, type, property).add();
}

}  // namespace merlon
