#include "widgets/dialogs/import_dialog.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include "widgets/framework/theme.h"

namespace merlon {
namespace {

/// Shows no needless zeros, and takes a point or a comma.
class NumberBox : public QDoubleSpinBox {
    [[nodiscard]] QString textFromValue(double value) const override { return qs(value); }
    [[nodiscard]] double valueFromText(const QString& text) const override { return numberIn(text).value_or(value()); }
    QValidator::State validate(QString& text, int& /*position*/) const override {
        const std::optional<double> number = numberIn(text);
        return number && *number >= minimum() && *number <= maximum() ? QValidator::Acceptable
                                                                      : QValidator::Intermediate;
    }
    static std::optional<double> numberIn(const QString& text) {
        return parseNumber(text.trimmed().replace(',', '.').toStdString());
    }
};

}  // namespace

ImportDialog::ImportDialog(QWidget& parent, Session& session, const QString& title, QString label)
    : QDialog(&parent),
      session_(session),
      label_(std::move(label)),
      cameraBefore_(session.workspace().view.camera()),
      form_(new QFormLayout),
      underPicture_(new QVBoxLayout),
      picture_(new QLabel),
      status_(new QLabel),
      bar_(new QProgressBar),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    session.workspace().tools.putDown();
    setWindowTitle(title);
    picture_->setFixedSize(kPictureSide, kPictureSide);
    picture_->setAlignment(Qt::AlignCenter);
    picture_->setStyleSheet("background: " + theme().canvas.name());
    status_->setObjectName("import-status");
    status_->setWordWrap(true);
    status_->setTextFormat(Qt::PlainText);
    status_->setMinimumHeight(3 * fontMetrics().height());
    status_->setAlignment(Qt::AlignTop);
    bar_->setTextVisible(false);
    bar_->setFixedHeight(6);
    buttons_->button(QDialogButtonBox::Ok)->setText(tr("Import"));
    buttons_->button(QDialogButtonBox::Ok)->setObjectName("import");
    buttons_->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    underPicture_->addWidget(picture_);
    auto* grid = new QGridLayout(this);
    grid->addLayout(underPicture_, 0, 0, Qt::AlignTop);
    grid->addLayout(form_, 0, 1);
    grid->addWidget(status_, 1, 0, 1, 2);
    grid->addWidget(bar_, 2, 0);
    grid->addWidget(buttons_, 2, 1);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);

    background_.onProgress = [this](int percent) { bar_->setValue(percent); };
    background_.onFailure = [this](const Error& error) { report(error); };
    pending_.setSingleShot(true);
    pending_.setInterval(30);
    pending_.callOnTimeout(this, [this] { background_.start(job()); });
    status_->setText(tr("Reading…"));
    restart();
}

QDoubleSpinBox* ImportDialog::numberBox(const QString& id, double least, double most, double value, double step) const {
    auto* box = new NumberBox;
    box->setObjectName(id);
    box->setDecimals(4);
    box->setRange(least, most);
    box->setSingleStep(step);
    box->setValue(value);
    connect(box, &QDoubleSpinBox::valueChanged, this, &ImportDialog::restart);
    return box;
}

void ImportDialog::restart() {
    result_.reset();
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(false);
    bar_->setValue(0);
    bar_->show();
    pending_.start();
}

void ImportDialog::settle(const QString& text, bool isFault) {
    bar_->hide();
    status_->setText(text);
    status_->setStyleSheet("color: " + (isFault ? theme().warning : theme().text).name());
}

void ImportDialog::offer(Topology result, const Box& area, const QString& summary) {
    if (pending_.isActive() || !isVisible()) return;
    Workspace& workspace = session_.workspace();
    workspace.tools.preview(Proposal{.edit = result_.emplace(std::move(result))});
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(true);
    buttons_->button(QDialogButtonBox::Ok)->setDefault(true);
    settle(summary_ = summary, /*isFault=*/false);
    // The views stay put while only heights change, so that the change can be seen.
    if (framed_.plan() == Bounds{floatsOf(lifted(area.min, 0)), floatsOf(lifted(area.max, 0))}.plan()) return;
    const Bounds all = workspace.view.scene().bounds();
    framed_ = {floatsOf(lifted(area.min, all.low[2])), floatsOf(lifted(area.max, all.high[2]))};
    Camera camera{.yaw = 90, .pitch = -40, .aspect = workspace.view.camera().aspect};
    camera.frame(framed_);
    workspace.view.lookAt(area, camera);
}

void ImportDialog::refuse(const Error& error) {
    if (pending_.isActive() || !isVisible()) return;
    session_.workspace().tools.preview(std::nullopt);
    settle(qs(error.message), /*isFault=*/true);
}

void ImportDialog::showPicture(const Image& image, bool smooth) {
    const QImage view(reinterpret_cast<const uchar*>(image.pixels.data()), image.width, image.height,
                      QImage::Format_ARGB32);
    QPixmap scaled = QPixmap::fromImage(view.scaled(picture_->size() * devicePixelRatioF(), Qt::KeepAspectRatio,
                                                    smooth ? Qt::SmoothTransformation : Qt::FastTransformation)
                                            .copy());
    scaled.setDevicePixelRatio(devicePixelRatioF());
    picture_->setPixmap(scaled);
}

void ImportDialog::done(int result) {
    if (result == Accepted && !result_) return;
    pending_.stop();
    Workspace& workspace = session_.workspace();
    const bool made = result == Accepted && result_ &&
                      workspace.tools.perform({.label = label_.toStdString(),
                                               .edit = *result_,
                                               .selection = Selection(),
                                               .report = summary_.toStdString()});
    if (!made) {
        workspace.tools.preview(std::nullopt);
        if (!framed_.empty()) workspace.view.lookAt(workspace.document.committed().level().bounds(), cameraBefore_);
    }
    QDialog::done(made ? Accepted : Rejected);
}

}  // namespace merlon
