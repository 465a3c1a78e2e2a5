#pragma once

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <functional>

#include "widgets/framework/session.h"
#include "widgets/framework/strings.h"

// Editors for one property of many records at once. Each shows "mixed" when the records differ.
namespace merlon {

using NumberChange = std::function<double(double)>;

/// What typing this into a number's field means: a value such as "64" or "-8", or a change to each value such as
/// "+8", "--8", "*2" or "/2". A comma is a decimal point. Empty when it means nothing.
[[nodiscard]] NumberChange numberChangeFrom(QString text);

/// A line of text that takes effect on Enter or on leaving it, and then gives the keys back to the views.
class CommittingLine : public QLineEdit {
    MERLON_TRANSLATES(Fields)

public:
    CommittingLine();
    std::function<void(const QString&)> onCommitted;

    /// Shows the text that all the values share, unless the user is in the middle of typing.
    void showValues(const QStringList& values);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    QString shown_;
    bool freshFocus_ = false;
};

/// The arrow keys, and the wheel while it has the focus, step it.
class NumberField : public CommittingLine {
public:
    NumberField(double step, std::function<void(const NumberChange&)> change,
                std::function<void(const QString&)> refuse);

    /// The label beside it, if it has one.
    QLabel* caption = nullptr;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void stepBy(double steps);

    double step_;
    std::function<void(const NumberChange&)> change_;
};

/// A thumbnail that opens the texture browser, over the texture's name.
class TextureField : public QWidget {
    MERLON_TRANSLATES(Fields)

public:
    TextureField(Session& session, const QString& id, const QString& caption, TextureUse use,
                 const std::function<void(Name)>& change);
    void showValues(const std::vector<Name>& names);

private:
    Session& session_;
    TextureUse use_;
    Name current_;
    QToolButton* button_;
    CommittingLine* line_;
};

class FlagBox : public QCheckBox {
public:
    FlagBox(const QString& text, std::function<void(bool)> change) : QCheckBox(text), change_(std::move(change)) {
        setFocusPolicy(Qt::TabFocus);
    }
    void showValues(std::size_t set, std::size_t all);

protected:
    void nextCheckState() override { change_(checkState() != Qt::Checked); }

private:
    std::function<void(bool)> change_;
};

}  // namespace merlon
