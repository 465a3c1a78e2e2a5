#pragma once

#include <QTcpServer>
#include <QUrl>

#include "widgets/framework/background.h"
#include "widgets/framework/session.h"

namespace merlon {

/// Serves the open level as a game to this machine's browser, and packs it again after each edit. It listens on the
/// loopback address alone, under a path that cannot be guessed, and has three things to give, all from memory.
class LiveGame : public QObject {
public:
    explicit LiveGame(Session& session);

    /// Calls `ready` with the page's address once the level as it is now can be had there; else tells the user why not.
    /// With a camera, the game starts there.
    void serve(std::function<void(const QUrl&)> ready, const std::optional<Camera>& from = {});

private:
    void pack();
    void answer(QTcpSocket& socket) const;

    Session& session_;
    std::function<void(const QUrl&)> ready_;
    std::optional<Camera> from_;
    QByteArray root_;
    QByteArray page_;
    QByteArray game_;
    int revision_ = 0;
    QTcpServer server_;
    Background background_;
};

/// The level with the start for player 1 under the camera, facing as it does.
[[nodiscard]] Level startingAt(Level level, const Camera& camera);

}  // namespace merlon
