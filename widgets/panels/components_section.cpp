#include <QGridLayout>
#include <QPushButton>
#include <QRegularExpression>

#include "core/edit/build/properties.h"
#include "core/edit/objects/objects.h"
#include "core/editor/commands/light_commands.h"
#include "widgets/framework/chooser.h"
#include "widgets/panels/property_field.h"
#include "widgets/panels/sections.h"

namespace merlon {
namespace {

using Records = std::vector<const Extras*>;

using ComponentTest = std::function<bool(const Extras&)>;

/// The selected objects' components of that type, as far as the filter takes them.
Form<Extras>::Subject componentSubject(const std::string& type, const QString& title, const ComponentTest& takes) {
    const auto records = [type, takes](const Level& level, const Selection& chosen) {
        Records found;
        for (const ObjectId id : chosen.objects()) {
            if (const Extras* values = level.objects[id].component(type); values && takes(*values))
                found.push_back(values);
        }
        return found;
    };
    const auto change = [type, takes](const Topology& level, const Selection& chosen,
                                      const Form<Extras>::Change& each) {
        return changeObjects(level, chosen.objects(), [&](Object& object) {
            if (!object.component(type) || !takes(*object.component(type))) return;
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
        if (assets_.lock() != session().workspace().view.scene().assets()) followAssets();
        for (Section* form : forms_) form->refresh();
        refreshParameters();
        more_->setVisible(session().holds(Feature::Lights) && !session().document().selection().objects().empty());
    }

private:
    /// All that decides which forms there are, and which fields they have.
    struct Plan {
        decltype(Definitions::components) components;
        bool isMerlonsGame = false;
        bool hasAtmosphere = false;
        bool operator==(const Plan&) const = default;
    };

    QWidget* presetButtons() {
        auto* holder = new QWidget;
        auto* grid = new QGridLayout(holder);
        grid->setContentsMargins({});
        for (const LightPreset& preset : lightPresets()) {
            auto* button = new QPushButton(qs(preset.label));
            button->setObjectName("preset-" + qs(std::string(preset.id)));
            button->setFocusPolicy(Qt::NoFocus);
            connect(button, &QPushButton::clicked, this,
                    [this, &preset] { applyLightPreset(session().workspace(), preset); });
            grid->addWidget(button, grid->count() / 2, grid->count() % 2);
        }
        return holder;
    }

    /// Of a light's properties: another engine's lamps are plain.
    bool isHeld(const PropertyType& property) {
        constexpr std::array kOwn{property::kSoftness.name, property::kCone.name, property::kConeTilt.name,
                                  property::kFlicker.name};
        return session().definitions().game.isMerlons() || std::ranges::find(kOwn, property.key) == kOwn.end();
    }

    /// Most new assets differ only in a picture or a model, and then the forms stay.
    void followAssets() {
        assets_ = session().workspace().view.scene().assets();
        const Definitions& definitions = session().definitions();
        const Plan plan{definitions.components, definitions.game.isMerlons(), session().holds(Feature::Atmosphere)};
        if (std::exchange(plan_, plan) != plan) rebuild();
    }

    void rebuild() {
        for (Section* form : std::exchange(forms_, {})) {
            form->hide();
            form->deleteLater();
        }
        int doings = parameters_ ? 1 : 0;
        for (const auto& [type, known] : session().workspace().view.assets().definitions.components) {
            if (type == "environment" && !session().holds(Feature::Atmosphere)) continue;
            // A model that a script makes has no unit, axes or animation to choose.
            for (const bool scripted : type == "model" ? std::vector{true, false} : std::vector{false}) {
                const ComponentTest takes = [this, scripted, isModel = type == "model"](const Extras& values) {
                    return !isModel || lookOf(values, session().workspace().view.assets()).isScripted() == scripted;
                };
                auto* form =
                    new Form<Extras>(session(), type == "environment" ? environmentSubject(qs(known.name))
                                                                      : componentSubject(type, qs(known.name), takes));
                if (type == component::kEnvironment) form->addWide(presetButtons());
                for (const PropertyType& property : known.properties) {
                    const bool suits =
                        scripted ? property.key != "unit" && property.key != "up" && property.key != "animation"
                                 : type != "model" || property.key != "source";
                    if (suits && (type != component::kLight || isHeld(property)))
                        addPropertyField(*form, type, property);
                }
                if (scripted) {
                    for (QWidget* field : form->findChildren<QWidget*>(QRegularExpression("^model-")))
                        field->setObjectName("scripted-" + field->objectName());
                }
                // What an object does comes before how it looks.
                const bool isLook = type == component::kModel || type == component::kSprite;
                column_->insertWidget(isLook ? -1 : doings++, forms_.emplace_back(form));
            }
        }
    }

    /// A field for each PARAM of the first selected object's script.
    void refreshParameters() {
        const Workspace& workspace = session().workspace();
        const std::vector<ObjectId> objects = workspace.document.selection().objects();
        const Prop* prop = objects.empty() ? nullptr : workspace.view.scene().props().find(objects[0]);
        // One that breaks the script must still be there to be put right.
        const bool broken = prop && prop->mesh && !prop->mesh->problem.empty() && objects[0] == parametersOf_;
        const Extras defaults = [&]() -> Extras {
            if (broken) return defaults_;
            return prop && prop->mesh ? prop->mesh->model->parameters : Extras();
        }();
        parametersOf_ = prop ? objects[0] : ObjectId();
        if (std::exchange(defaults_, defaults) != defaults) {
            if (parameters_) parameters_->hide();
            if (parameters_) parameters_->deleteLater();
            parameters_ = new Form<Extras>(
                session(), componentSubject("model", Text::tr("Parameters"), [this](const Extras& values) {
                    return !defaults_.empty() && lookOf(values, session().workspace().view.assets()).isScripted();
                }));
            for (const auto& [name, fallback] : defaults) {
                using Kind = PropertyType::Kind;
                const auto* text = std::get_if<std::string>(&fallback);
                const Kind kind = [&]() -> Kind {
                    if (!text) return Kind::Number;
                    if (parseColour(*text)) return Kind::Colour;
                    if (workspace.view.assets().textures.contains(Name(*text))) return Kind::Texture;
                    return Kind::Text;
                }();
                addPropertyField(*parameters_, "model",
                                 {std::string(kParameterPrefix) + name.text(), name.text(), kind, fallback});
            }
            column_->insertWidget(0, parameters_);
        }
        if (parameters_) parameters_->refresh();
    }

    void offer() {
        Workspace& workspace = session().workspace();
        const Object& first =
            workspace.document.committed().level().objects[workspace.document.selection().objects().at(0)];
        std::map<std::string, QString> names;
        for (const Component& own : *first.components) names[own.type.text()] = qs(own.type.text());
        for (const auto& [type, known] : workspace.view.assets().definitions.components) names[type] = qs(known.name);
        names.erase("environment");
        std::erase_if(names, [&](const auto& entry) {
            return !session().holds(Feature::Entities) && entry.first != "light" && !first.component(entry.first);
        });
        std::vector<Chooser::Entry> entries;
        std::vector<std::pair<std::string, bool>> changes;
        for (const auto& [type, name] : names) {
            entries.push_back({{}, (first.component(type) ? Text::tr("Remove: %1") : Text::tr("Add: %1")).arg(name)});
            changes.emplace_back(type, !first.component(type));
        }
        new Chooser(more_, {more_->mapToGlobal(more_->rect().bottomLeft()), QSize(more_->width(), 200)}, entries, -1,
                    [=, &workspace](int index) {
                        workspace.tools.apply(entries[index].text.toStdString(), [&](const Topology& level) {
                            return changeObjects(level, workspace.document.selection().objects(), [&](Object& object) {
                                const auto& [type, adds] = changes[index];
                                if (!adds || !object.component(type))
                                    object.setComponent(type, adds ? std::optional(Extras()) : std::nullopt);
                            });
                        });
                    });
    }

    QVBoxLayout* column_;
    QPushButton* more_ = new QPushButton(Text::tr("Add or Remove a Component…"));
    /// Those that the forms were last compared with.
    std::weak_ptr<const Assets> assets_;
    Plan plan_;
    std::vector<Section*> forms_;
    Form<Extras>* parameters_ = nullptr;
    Extras defaults_;
    ObjectId parametersOf_;
};

}  // namespace

Section* componentsSection(Session& session) { return new ComponentsSection(session); }

}  // namespace merlon
