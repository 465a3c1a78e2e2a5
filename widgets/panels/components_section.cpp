#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>
#include <QStyle>

#include "core/edit/objects.h"
#include "core/edit/properties.h"
#include "widgets/common/chooser.h"
#include "widgets/common/theme.h"
#include "widgets/panels/form.h"
#include "widgets/panels/sections.h"
#include "widgets/panels/texture_browser.h"

namespace merlon {
namespace {

struct Text {
    MERLON_TRANSLATES(Inspector)
};

using Records = std::vector<const Extras*>;

/// Makes the field that suits one property.
class PropertyField {
public:
    PropertyField(Form<Extras>& form, const std::string& type, PropertyType property)
        : form_(form),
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
                own.form_.foreshow([&](Extras& values) { own.set(values, colour.name().toStdString()); });
            });
            QObject::connect(dialog, &QColorDialog::colorSelected, button,
                             [own](const QColor& colour) { own.choose(colour.name()); });
            QObject::connect(dialog, &QDialog::rejected, button,
                             [own] { own.form_.session().bench().foreshow(std::nullopt); });
            dialog->open();
        });
    }

    /// An animation's choices are those of the first selected model.
    [[nodiscard]] QStringList choices() const {
        QStringList all;
        for (const std::string& choice : property_.choices) all << qs(choice);
        if (property_.kind != PropertyType::Kind::Animation) return all;
        const Workbench& bench = form_.session().bench();
        for (const ObjectId id : bench.selection().objects()) {
            const Prop* prop = bench.scene().props().find(id);
            if (!prop || !prop->mesh || !all.isEmpty()) continue;
            for (const Rig::Animation& animation : prop->mesh->model->rig.animations) all << qs(animation.name);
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
            [own = *this, isFile](Extras& values, const QString& text) {
                const QDir folder = QFileInfo(own.form_.session().path()).dir();
                own.set(
                    values,
                    (isFile && !text.isEmpty() ? QDir::cleanPath(folder.absoluteFilePath(text)) : text).toStdString());
            });
        if (property_.kind == PropertyType::Kind::Text) return;
        // The end of a path says more than its start.
        if (isFile) form_.watch([line](const Records& /*records*/) { line->hasFocus() ? void() : line->end(false); });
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
    PropertyType property_;
    QString id_;
    QString label_;
};

Form<Extras>::Subject componentSubject(const std::string& type, const QString& title) {
    const auto records = [type](const Level& level, const Selection& chosen) {
        Records found;
        for (const ObjectId id : chosen.objects()) {
            if (const Extras* values = level.objects[id].component(type)) found.push_back(values);
        }
        return found;
    };
    const auto change = [type](const Topology& level, const Selection& chosen, const Form<Extras>::Change& each) {
        return changeObjects(level, chosen.objects(), [&](Object& object) {
            if (!object.component(type)) return;
            Extras values = *object.component(type);
            each(values);
            object.setComponent(type, values);
        });
    };
    return {records, change, [title](const Level&, const Selection&) { return title; }};
}

Form<Extras>::Subject environmentSubject(const QString& title) {
    return {[](const Level& level, const Selection& chosen) {
                return chosen.empty() ? Records{&level.settings->environment} : Records();
            },
            [](const Topology& level, const Selection&, const Form<Extras>::Change& each) {
                return changeSettings(level, [&](Settings& settings) { each(settings.environment); });
            },
            [title](const Level&, const Selection&) { return title; }};
}

class ComponentsSection : public Section {
public:
    explicit ComponentsSection(Session& session) : Section(session) {
        findChild<QLabel*>()->hide();
        auto* holder = new QWidget;
        column_ = new QVBoxLayout(holder);
        column_->setContentsMargins({});
        addWide(holder);
        more_->setObjectName("components");
        more_->setFocusPolicy(Qt::NoFocus);
        addWide(more_);
        connect(more_, &QPushButton::clicked, this, &ComponentsSection::offer);
    }

    void refresh() override {
        if (assets_.lock() != session().bench().scene().assets()) rebuild();
        for (Section* form : forms_) form->refresh();
        more_->setVisible(!session().bench().selection().objects().empty());
    }

private:
    void rebuild() {
        assets_ = session().bench().scene().assets();
        for (Section* form : std::exchange(forms_, {})) {
            form->hide();
            form->deleteLater();
        }
        for (const auto& [type, known] : session().bench().assets().definitions.components) {
            auto* form = new Form<Extras>(session(), type == "environment" ? environmentSubject(qs(known.name))
                                                                           : componentSubject(type, qs(known.name)));
            for (const PropertyType& property : known.properties) PropertyField(*form, type, property).add();
            column_->addWidget(forms_.emplace_back(form));
        }
    }

    void offer() {
        Workbench& bench = session().bench();
        const Object& first = bench.committed().level().objects[bench.selection().objects().at(0)];
        std::map<std::string, QString> names;
        for (const Component& own : *first.components) names[own.type.text()] = qs(own.type.text());
        for (const auto& [type, known] : bench.assets().definitions.components) names[type] = qs(known.name);
        names.erase("environment");
        std::vector<Chooser::Entry> entries;
        std::vector<std::pair<std::string, bool>> changes;
        for (const auto& [type, name] : names) {
            entries.push_back({{}, (first.component(type) ? Text::tr("Remove: %1") : Text::tr("Add: %1")).arg(name)});
            changes.emplace_back(type, !first.component(type));
        }
        new Chooser(more_, {more_->mapToGlobal(more_->rect().bottomLeft()), QSize(more_->width(), 200)}, entries, -1,
                    [=, &bench](int index) {
                        bench.apply(entries[index].text.toStdString(), [&](const Topology& level) {
                            return changeObjects(level, bench.selection().objects(), [&](Object& object) {
                                const auto& [type, adds] = changes[index];
                                if (!adds || !object.component(type))
                                    object.setComponent(type, adds ? std::optional(Extras()) : std::nullopt);
                            });
                        });
                    });
    }

    QVBoxLayout* column_;
    QPushButton* more_ = new QPushButton(Text::tr("Add or Remove a Component…"));
    /// Those whose definitions the forms were made from.
    std::weak_ptr<const Assets> assets_;
    std::vector<Section*> forms_;
};

}  // namespace

Section* componentsSection(Session& session) { return new ComponentsSection(session); }

}  // namespace merlon
