#pragma once

#include "core/level/fields.h"
#include "widgets/panels/form.h"

namespace merlon {

/// Tells apart the fields of two records of one kind, such as a wall's sides.
struct FieldOwner {
    /// Comes before each field's key in its widget's name.
    QString prefix;
    /// With %1 for each field's label; empty to leave that as it is.
    QString label;
};

/// Adds the control that suits a field, and returns its widgets.
template <class Record, class Type>
QList<QWidget*> addControl(Form<Record>& form, const FieldOwner& owner, const FieldDescriptor<Record>& field,
                           const Member<Record, Type>& member) {
    const QString id = owner.prefix + qs(std::string(field.key));
    const QString own = qs(field.label);
    const QString label = owner.label.isEmpty() ? own : owner.label.arg(own.left(1).toLower() + own.mid(1));
    if constexpr (std::is_same_v<Type, double> || std::is_same_v<Type, int>) {
        const auto set = [&field, member](Record& record, double typed) {
            const double number =
                std::clamp(std::is_integral_v<Type> ? std::round(typed) : typed, field.least, field.most);
            if (field.change) return field.change(record, number);
            member.in(record) = static_cast<Type>(number);
        };
        NumberField* control = form.number(id, label, field.step, member.of, set);
        return {control, control->caption};
    } else if constexpr (std::is_same_v<Type, bool>) {
        return {form.flag(id, label, member.of, [member](Record& record, bool on) { member.in(record) = on; })};
    } else if constexpr (std::is_same_v<Type, Name>) {
        if (field.kind == FieldKind::Plain) {
            const auto get = [member](const Record& record) { return qs(member.of(record).text()); };
            const auto set = [member](Record& record, const QString& text) {
                member.in(record) = Name(text.toStdString());
            };
            return {form.text(id, label, get, set)};
        }
        const TextureUse use = field.kind == FieldKind::FlatTexture ? TextureUse::Flat : TextureUse::Wall;
        return {
            form.texture(id, label, use, member.of, [member](Record& record, Name name) { member.in(record) = name; })};
    } else {
        qFatal("The inspector has no control for the type of the field %s", qPrintable(id));
    }
}

/// Texture tiles have rows of their own, so a section adds them apart from the other controls.
enum class Controls : std::uint8_t { Values, Textures };

/// Adds a control for each of the group's fields that has a label, and returns their widgets.
template <class Record>
QList<QWidget*> addDescribedFields(Form<Record>& form, FieldGroup group, Controls which, const FieldOwner& owner = {}) {
    QList<QWidget*> widgets;
    for (const FieldDescriptor<Record>& field : fieldsOf<Record>()) {
        const bool isTexture = field.kind == FieldKind::WallTexture || field.kind == FieldKind::FlatTexture;
        if (field.label.empty() || field.group != group || isTexture != (which == Controls::Textures)) continue;
        if (!form.session().holds(field.needs)) continue;
        const QList<QWidget*> added =
            std::visit([&](const auto& member) { return addControl(form, owner, field, member); }, field.member);
        if (!field.tip.empty()) added[0]->setToolTip(qs(field.tip));
        widgets += added;
    }
    return widgets;
}

}  // namespace merlon
