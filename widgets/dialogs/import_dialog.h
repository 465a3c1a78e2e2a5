#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressBar>

#include "widgets/framework/background.h"
#include "widgets/framework/session.h"
#include "widgets/framework/strings.h"

namespace merlon {

/// Settings beside a picture. What they would make is worked out on another thread, and shows in both windows until
/// it is accepted or cancelled.
class ImportDialog : public QDialog {
    MERLON_TRANSLATES(ImportDialog)

public:
    /// `label` names the undo step.
    ImportDialog(QWidget& parent, Session& session, const QString& title, QString label);

    void done(int result) override;

protected:
    /// The work for the settings as they are. It runs on another thread, so it must hold copies of all that it needs.
    [[nodiscard]] virtual Background::Work job() = 0;
    /// Call when a setting has changed.
    void restart();

    // One of these ends each job.
    void offer(Topology result, const Box& area, const QString& summary);
    void refuse(const Error& error);
    /// Of a fault that leaves the result as it is.
    void report(const Error& error) { settle(qs(error.message), /*isFault=*/true); }
    void showPicture(const Image& image, bool smooth);

    /// A number's field that calls `restart`.
    QDoubleSpinBox* numberBox(const QString& id, double least, double most, double value, double step) const;
    [[nodiscard]] QFormLayout* form() const { return form_; }
    [[nodiscard]] QVBoxLayout* underPicture() const { return underPicture_; }
    [[nodiscard]] Session& session() const { return session_; }

    static constexpr int kPictureSide = 256;

private:
    void settle(const QString& text, bool isFault);

    Session& session_;
    QString label_;
    Camera cameraBefore_;
    Bounds framed_;
    QString summary_;
    std::optional<Topology> result_;
    QFormLayout* form_;
    QVBoxLayout* underPicture_;
    QLabel* picture_;
    QLabel* status_;
    QProgressBar* bar_;
    QDialogButtonBox* buttons_;
    QTimer pending_;
    Background background_;
};

/// Each returns whether something was imported. Without a path, the heights are made up.
bool importHeightmap(QWidget& parent, Session& session, const QString& path);
bool importBitmap(QWidget& parent, Session& session, const QString& path);
bool importBlocks(QWidget& parent, Session& session, const QString& path);
/// Writes a .atlas.json beside the picture, and adds that to the level's resources.
bool cutAtlas(QWidget& parent, Session& session, const QString& path);

}  // namespace merlon
