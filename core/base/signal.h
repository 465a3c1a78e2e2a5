#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace merlon {

/// Keeps one observer connected to a signal, until it is destroyed. It may outlive the signal.
class Connection {
public:
    Connection() = default;
    explicit Connection(std::shared_ptr<void> observer) : observer_(std::move(observer)) {}

private:
    std::shared_ptr<void> observer_;
};

/// Tells its observers, in the order in which they connected, that one thing has happened. For one thread only.
template <class... Arguments>
class Signal {
public:
    using Observer = std::function<void(const Arguments&...)>;

    Signal() = default;
    Signal(const Signal&) = delete;
    Signal& operator=(const Signal&) = delete;
    ~Signal() = default;

    /// Observing changes nothing, so a constant signal allows it.
    [[nodiscard]] Connection connect(Observer observer) const {
        std::erase_if(observers_, [](const auto& old) { return old.expired(); });
        const auto kept = std::make_shared<Observer>(std::move(observer));
        observers_.push_back(kept);
        return Connection(kept);
    }

    /// An observer may connect or disconnect any other meanwhile.
    void emit(const Arguments&... arguments) const {
        for (const std::weak_ptr<Observer>& entry : std::vector(observers_)) {
            if (const std::shared_ptr<Observer> observer = entry.lock()) (*observer)(arguments...);
        }
    }

private:
    mutable std::vector<std::weak_ptr<Observer>> observers_;
};

}  // namespace merlon
