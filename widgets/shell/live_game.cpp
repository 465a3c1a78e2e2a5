#include "widgets/shell/live_game.h"

#include <QFileInfo>
#include <QTcpSocket>
#include <QUuid>

#include "core/edit/build/properties.h"
#include "core/storage/publishing.h"
#include "widgets/framework/strings.h"

namespace merlon {

Level startingAt(Level level, const Camera& camera) {
    const ObjectId id = level.playerStart() ? level.playerStart() : level.objects.nextId();
    Object start = newThing(level, kPlayerStart, rounded(planPoint(camera.position), kUnit));
    start.angle = std::fmod(std::round(camera.yaw) + 720, 360);
    level.objects.put(id, std::move(start));
    return level;
}

LiveGame::LiveGame(Session& session)
    : session_(session), root_('/' + QUuid::createUuid().toByteArray(QUuid::Id128) + '/') {
    connect(&server_, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket* socket = server_.nextPendingConnection()) {
            connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] { answer(*socket); });
        }
    });
    observe(this, {&session.document().historyChanged, &session.workspace().view.assetsChanged}, [this] {
        if (server_.isListening()) pack();
    });
    observe(this, {&session.document().replaced}, [this] {
        server_.close();
        background_.callOff();
    });
}

void LiveGame::serve(std::function<void(const QUrl&)> ready, const std::optional<Camera>& from) {
    if (!server_.isListening() && !server_.listen(QHostAddress::LocalHost))
        return session_.workspace().say(server_.errorString().toStdString());
    ready_ = std::move(ready);
    from_ = from;
    pack();
}

void LiveGame::pack() {
    const Level& level = session_.document().committed().level();
    background_.start([this, title = session_.title().toStdString(), level = from_ ? startingAt(level, *from_) : level](
                          const Progress& progress) -> Background::Sequel {
        Warnings unheeded;
        const Result<GameFile> game =
            packGame({{title, level}}, {.title = title, .trust = Trust::everything()}, unheeded, progress);
        if (!game)
            return [this, why = qs(game.error().message).simplified()] { session_.workspace().say(why.toStdString()); };
        return [this, bytes = QByteArray::fromStdString(game->bytes),
                page = QByteArray::fromStdString(pageFor(*game, title, /*live=*/true))] {
            revision_ += std::exchange(game_, bytes) != bytes;
            page_ = page;
            if (ready_)
                std::exchange(ready_, {})(QUrl(QString("http://127.0.0.1:%1%2").arg(server_.serverPort()).arg(root_)));
        };
    });
}

void LiveGame::answer(QTcpSocket& socket) const {
    constexpr qint64 kLongestRequest = 1 << 16;
    if (socket.bytesAvailable() > kLongestRequest) return socket.abort();
    if (!socket.peek(kLongestRequest).contains("\r\n\r\n")) return;
    const QByteArray request = socket.readAll();
    const auto asksFor = [&](const char* name) {
        return revision_ > 0 && request.startsWith("GET " + root_ + name + ' ');
    };
    const QByteArray body = [&]() -> QByteArray {
        if (asksFor("")) return page_;
        if (asksFor("game")) return game_;
        if (asksFor("revision")) return QByteArray::number(revision_);
        return QByteArray();
    }();
    socket.write(QByteArray("HTTP/1.1 ") + (body.isEmpty() ? "404 Not Found" : "200 OK") +
                 "\r\nContent-Type: " + (asksFor("") ? "text/html; charset=utf-8" : "application/octet-stream") +
                 "\r\nCache-Control: no-store\r\nConnection: close\r\nContent-Length: " +
                 QByteArray::number(body.size()) + "\r\n\r\n");
    socket.write(body);
    socket.disconnectFromHost();
}

}  // namespace merlon
