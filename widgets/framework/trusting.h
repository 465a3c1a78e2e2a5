#pragma once

#include <QWidget>
#include <memory>

#include "core/storage/trust.h"

namespace merlon {

/// The editor's side of the trust rule, for one export of a level: it asks when the export has been refused, and
/// remembers a yes for the level's folder.
class TrustQuestion {
public:
    /// The path is empty for a level that has no file.
    explicit TrustQuestion(std::string levelPath) : levelPath_(std::move(levelPath)) {}

    /// With all that has been agreed to so far. Any thread may use it.
    [[nodiscard]] Trust trust() const;
    /// Whether the last export was refused for want of trust, and the user has now given it.
    [[nodiscard]] bool ask(QWidget& parent) const;
    /// Whether it was refused so, and the user said no: that needs no report.
    [[nodiscard]] bool wasDeclined() const { return !refused_->empty(); }

private:
    [[nodiscard]] QString settingsKey() const;

    std::string levelPath_;
    std::shared_ptr<std::vector<std::string>> refused_ = std::make_shared<std::vector<std::string>>();
};

}  // namespace merlon
