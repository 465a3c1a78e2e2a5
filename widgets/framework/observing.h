#pragma once

#include <QObject>

#include "core/base/signal.h"

namespace merlon {

/// Keeps the connection for as long as the owner lives.
inline void keepFor(QObject* owner, Connection connection) {
    // Qt announces that before it deletes the owner's children, which may set signals off as they go.
    QObject::connect(owner, &QObject::destroyed, [kept = std::move(connection)]() mutable { kept = {}; });
}

/// Calls the observer with what the signal says, for as long as the owner lives.
template <class Argument, class Observer>
void observe(QObject* owner, const Signal<Argument>& signal, Observer observer) {
    keepFor(owner, signal.connect(std::move(observer)));
}

/// Calls one observer for any of the signals, for as long as the owner lives.
inline void observe(QObject* owner, std::initializer_list<const Signal<>*> signals, std::function<void()> observer) {
    const auto shared = std::make_shared<std::function<void()>>(std::move(observer));
    for (const Signal<>* signal : signals) keepFor(owner, signal->connect([shared] { (*shared)(); }));
}

}  // namespace merlon
