#include "widgets/panels/form.h"

namespace merlon {

Section::Section(Session& session) : session_(session), heading_(new QLabel), grid_(new QGridLayout(this)) {
    heading_->setProperty("role", "heading");
    heading_->setTextFormat(Qt::PlainText);
    heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid_->setContentsMargins({});
    grid_->setHorizontalSpacing(6);
    grid_->setVerticalSpacing(4);
    grid_->setColumnStretch(1, 1);
    grid_->setColumnStretch(3, 1);
    grid_->addWidget(heading_, 0, 0, 1, 4);
}

void Section::endRow() {
    row_ += std::exchange(column_, 0) > 0;
    tiles_ = nullptr;
}

QLabel* Section::addField(const QString& label, QWidget* field) {
    if (column_ > 2) endRow();
    auto* caption = new QLabel(label);
    caption->setForegroundRole(QPalette::PlaceholderText);
    caption->setBuddy(field);
    grid_->addWidget(caption, row_, column_);
    grid_->addWidget(field, row_, column_ + 1);
    column_ += 2;
    return caption;
}

void Section::addLongField(const QString& label, QWidget* field) {
    endRow();
    addField(label, field);
    grid_->addWidget(field, row_, 1, 1, 3);
    column_ = 4;
}

void Section::addHeading(const QString& text) {
    auto* heading = new QLabel(text);
    heading->setProperty("role", "group");
    addWide(heading);
}

void Section::addWide(QWidget* widget) {
    endRow();
    grid_->addWidget(widget, row_++, 0, 1, 4);
}

void Section::addFlag(QWidget* box) {
    if (column_ > 2) endRow();
    grid_->addWidget(box, row_, column_, 1, 2);
    column_ += 2;
}

void Section::addTile(QWidget* tile) {
    if (!tiles_) {
        endRow();
        tiles_ = new QHBoxLayout;
        tiles_->setSpacing(3);
        grid_->addLayout(tiles_, row_, 0, 1, 4);
        column_ = 4;
    }
    tiles_->addWidget(tile, 1);
}

}  // namespace merlon
