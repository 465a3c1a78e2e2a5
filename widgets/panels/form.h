#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

#include "widgets/framework/fields.h"

namespace merlon {

/// One section of the inspector: rows of fields under a heading. It hides itself when it has nothing to show.
class Section : public QWidget {
public:
    explicit Section(Session& session);
    virtual void refresh() = 0;

    /// Fields go two to a row, each after its label, which is returned; a wide widget takes a row of its own.
    QLabel* addField(const QString& label, QWidget* field);
    void addWide(QWidget* widget);
    /// Starts a group of fields within the section.
    void addHeading(const QString& text);
    void addLongField(const QString& label, QWidget* field);
    void addFlag(QWidget* box);
    /// Tiles added one after another share a row.
    void addTile(QWidget* tile);
    void setHeading(const QString& text) { heading_->setText(text); }
    [[nodiscard]] Session& session() const { return session_; }

    /// What is added next starts a row.
    void endRow();

private:
    Session& session_;
    QLabel* heading_;
    QGridLayout* grid_;
    QHBoxLayout* tiles_ = nullptr;
    int row_ = 1;
    int column_ = 0;
};

/// The first record's value, and one that differs from it or else the same again. That is all that a field shows.
template <class Record, class Get>
[[nodiscard]] auto twoValuesOf(const std::vector<const Record*>& records, const Get& get) {
    const auto first = get(*records[0]);
    const auto other = std::ranges::find_if(records, [&](const Record* record) { return get(*record) != first; });
    return std::pair(first, other == records.end() ? first : get(**other));
}

/// A section that edits every selected record of one type.
template <class Record>
class Form : public Section {
public:
    using Change = std::function<void(Record&)>;
    struct Subject {
        std::function<std::vector<const Record*>(const Level&, const Selection&)> records;
        std::function<Result<Topology>(const Topology&, const Selection&, const Change&)> change;
        std::function<QString(const Level&, const Selection&)> heading;
    };

    Form(Session& session, Subject subject) : Section(session), subject_(std::move(subject)) {}

    void refresh() override {
        const Level& level = session().document().level();
        const Selection& chosen = session().document().selection();
        const Selection selection = session().document().hasPreview() ? chosen.existingIn(level) : chosen;
        const std::vector<const Record*> records = subject_.records(level, selection);
        setVisible(!records.empty());
        if (records.empty()) return;
        setHeading(subject_.heading(level, selection));
        for (const auto& show : shows_) show(records);
    }

    /// Makes the change to every record, as one undo step named after the property.
    void apply(const QString& property, const Change& change) {
        Workspace& workspace = session().workspace();
        const QString label = QCoreApplication::translate("Inspector", "Change %1").arg(property.toLower());
        workspace.tools.apply(label.toStdString(), [&](const Topology& level) {
            return subject_.change(level, workspace.document.selection(), change);
        });
    }

    /// Calls `show` with the records at each refresh.
    void watch(std::function<void(const std::vector<const Record*>&)> show) { shows_.push_back(std::move(show)); }

    NumberField* number(const QString& id, const QString& label, double step, std::function<double(const Record&)> get,
                        std::function<void(Record&, double)> set) {
        const auto change = [=, this](const NumberChange& meaning) {
            apply(label, [&](Record& record) { set(record, std::clamp(meaning(get(record)), -1e9, 1e9)); });
        };
        auto* field =
            new NumberField(step, change, [this](const QString& why) { session().workspace().say(why.toStdString()); });
        field->setObjectName(id);
        field->caption = addField(label, field);
        watch([=](const std::vector<const Record*>& records) {
            const auto [first, other] = twoValuesOf(records, get);
            field->showValues({qs(first), qs(other)});
        });
        return field;
    }

    /// For a number that is a field of the record. `part` takes the record, constant or not, and gives the field.
    template <class Part>
    NumberField* number(const QString& id, const QString& label, double step, Part part) {
        return number(
            id, label, step, [=](const Record& record) { return part(record); },
            [=](Record& record, double value) {
                using Number = std::remove_reference_t<decltype(part(record))>;
                part(record) = static_cast<Number>(std::is_integral_v<Number> ? std::round(value) : value);
            });
    }

    TextureField* texture(const QString& id, const QString& label, TextureUse use,
                          std::function<Name(const Record&)> get, std::function<void(Record&, Name)> set) {
        const QString property = QCoreApplication::translate("Inspector", "%1 texture").arg(label);
        auto* field = new TextureField(session(), id, label, use,
                                       [=, this](Name name) { apply(property, [&](Record& r) { set(r, name); }); });
        addTile(field);
        watch([=](const std::vector<const Record*>& records) {
            const auto [first, other] = twoValuesOf(records, get);
            field->showValues({first, other});
        });
        return field;
    }

    /// One of those names, by its place among them.
    QComboBox* choice(const QString& id, const QString& label, const QStringList& names,
                      std::function<int(const Record&)> get, std::function<void(Record&, int)> set) {
        auto* box = new QComboBox;
        box->setObjectName(id);
        box->setFocusPolicy(Qt::NoFocus);
        box->addItems(names);
        connect(box, &QComboBox::activated, this,
                [=, this](int place) { apply(label, [&](Record& record) { set(record, place); }); });
        addField(label, box);
        watch([=](const std::vector<const Record*>& records) {
            const auto [first, other] = twoValuesOf(records, get);
            box->setCurrentIndex(first == other ? first : -1);
        });
        return box;
    }

    /// A line of text across the whole row.
    CommittingLine* text(const QString& id, const QString& label, std::function<QString(const Record&)> get,
                         std::function<void(Record&, const QString&)> set) {
        auto* line = new CommittingLine;
        line->setObjectName(id);
        line->onCommitted = [=, this](const QString& typed) {
            apply(label, [&](Record& record) { set(record, typed); });
        };
        addLongField(label, line);
        watch([=](const std::vector<const Record*>& records) {
            const auto [first, other] = twoValuesOf(records, get);
            line->showValues({first, other});
        });
        return line;
    }

    /// Shows the change in both windows without making it.
    void preview(const Change& change) {
        Workspace& workspace = session().workspace();
        workspace.tools.preview([&] {
            return Proposal{
                .edit = subject_.change(workspace.document.committed(), workspace.document.selection(), change)};
        });
    }

    FlagBox* flag(const QString& id, const QString& label, std::function<bool(const Record&)> get,
                  std::function<void(Record&, bool)> set) {
        auto* box = new FlagBox(label, [=, this](bool on) { apply(label, [&](Record& record) { set(record, on); }); });
        box->setObjectName(id);
        addFlag(box);
        watch([=](const std::vector<const Record*>& records) {
            box->showValues(std::count_if(records.begin(), records.end(), [&](const Record* r) { return get(*r); }),
                            records.size());
        });
        return box;
    }

private:
    Subject subject_;
    std::vector<std::function<void(const std::vector<const Record*>&)>> shows_;
};

}  // namespace merlon
